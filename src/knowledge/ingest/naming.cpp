#include "knowledge/ingest/naming.hpp"

#include <format>

namespace vouch::ingest {

Result<Naming> name_document(store::Reader& database, const FoundFile& file, std::string_view file_hash,
                             const std::set<std::string>& reserved) {
  std::optional<library::Document> own;
  for (auto& document : VOUCH_TRY(library::documents_from(database, path_text(file.absolute)))) {
    if (!document.file_hash.empty() && (!own || own->removed)) own = std::move(document);
  }
  if (own) return Naming{.id = own->id, .document = own};

  Naming naming;
  std::filesystem::path name = file.name;
  std::filesystem::path above = file.absolute;
  for (auto part = name.begin(); part != name.end(); ++part) above = above.parent_path();
  for (int copy = 1;;) {
    naming.id = path_text(name) + (copy > 1 ? std::format(" ({})", copy) : "");
    naming.document = VOUCH_TRY(library::find_document(database, naming.id));
    const auto& holder = naming.document;
    std::error_code unknown;
    const bool moved = holder && holder->file_hash == file_hash && !std::filesystem::exists(holder->origin, unknown);
    if (!reserved.contains(naming.id) && (!holder || holder->removed || moved)) return naming;
    if (naming.taken_id.empty()) naming.taken_id = naming.id;
    if (above.has_filename()) {
      name = above.filename() / name;
      above = above.parent_path();
    } else {
      ++copy;
    }
  }
}

}  // namespace vouch::ingest
