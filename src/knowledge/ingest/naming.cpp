#include "knowledge/ingest/naming.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace vouch::ingest {

Result<std::optional<library::Document>> moved_here(store::Reader& database, const FoundFile& file,
                                                    std::string_view file_hash, const std::set<std::string>& reserved) {
  auto twins = VOUCH_TRY(library::documents_with_file(database, file_hash));
  std::erase_if(twins,
                [&](const library::Document& twin) { return reserved.contains(twin.id) || !is_gone(twin.origin); });
  if (twins.empty()) return std::nullopt;
  const std::filesystem::path here = path_text(file.absolute);
  return std::ranges::max(twins, {}, [&](const library::Document& twin) {
    const auto differs = std::ranges::mismatch(twin.origin | std::views::reverse, here.native() | std::views::reverse);
    return std::pair(!twin.removed, differs.in1 - twin.origin.rbegin());
  });
}

Result<Naming> name_document(store::Reader& database, const FoundFile& file, std::string_view file_hash,
                             std::span<const library::Document> from_it, const std::set<std::string>& reserved) {
  const library::Document* own = nullptr;
  for (const library::Document& document : from_it) {
    if (!document.file_hash.empty() && (own == nullptr || own->removed)) own = &document;
  }
  if (own != nullptr && reserved.contains(own->id)) own = nullptr;
  if (own == nullptr || own->removed) {
    const auto moved = VOUCH_TRY(moved_here(database, file, file_hash, reserved));
    if (moved && (own == nullptr || !moved->removed)) return Naming{.id = moved->id, .document = moved};
  }
  if (own != nullptr) return Naming{.id = own->id, .document = *own};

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
