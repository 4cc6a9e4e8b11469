#include "knowledge/ingest/naming.hpp"

#include <algorithm>
#include <format>

namespace vouch::ingest {

Result<Naming> name_document(store::Reader& database, const FoundFile& file, std::string_view file_hash,
                             std::span<const library::Document> from_it, const std::set<std::string>& reserved) {
  const library::Document* own = nullptr;
  for (const library::Document& document : from_it) {
    if (!document.file_hash.empty() && (own == nullptr || own->removed)) own = &document;
  }
  if (own != nullptr && !reserved.contains(own->id)) return Naming{.id = own->id, .document = *own};

  Naming naming;
  std::filesystem::path name = file.name;
  std::filesystem::path above = file.absolute;
  for (auto part = name.begin(); part != name.end(); ++part) above = above.parent_path();
  for (int copy = 1;;) {
    naming.id = plain_id(path_text(name)) + (copy > 1 ? std::format(" ({})", copy) : "");
    naming.document = VOUCH_TRY(library::find_document(database, naming.id));
    const auto& holder = naming.document;
    const bool moved = holder && holder->file_hash == file_hash && is_gone(holder->origin);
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

std::string plain_id(std::string_view written) {
  std::string id(written);
  std::ranges::replace(id, '\\', '/');
  while (id.size() > 2 && id.starts_with("./")) id.erase(0, 2);
  while (id.size() > 1 && id.ends_with('/')) id.pop_back();
  return id;
}

Result<std::string> id_meant(store::Reader& database, std::string_view written, const access::Rights& rights) {
  const auto document = VOUCH_TRY(library::find_document(database, written));
  return document && rights.may_read(document->scopes) ? std::string(written) : plain_id(written);
}

}  // namespace vouch::ingest
