#include "knowledge/library/originals.hpp"

namespace vouch::library {

Result<void> read_original(store::Reader& reader, const Revision& revision,
                           const std::function<Result<void>(std::string_view)>& on_part) {
  for (std::size_t number = 0; std::cmp_less(number * kPartBytes, revision.original.size); ++number) {
    const auto rows =
        VOUCH_TRY(reader.query("SELECT o.bytes FROM originals o, revisions r "
                               "WHERE o.hash = ? AND o.number = ? AND r.key = ? AND r.removed = 0",
                               {revision.original.hash, number, revision.key}));
    if (rows.empty()) return fail(ErrorCode::kNotFound, "the file has been removed or replaced");
    VOUCH_TRY(on_part(rows[0][0].blob()));
  }
  return {};
}

Result<void> release_original(store::Transaction& transaction, std::string_view hash) {
  if (hash.empty()) return {};
  VOUCH_TRY(transaction.execute(
      "DELETE FROM originals WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM revisions WHERE original = ?)",
      {hash, hash}));
  return {};
}

}  // namespace vouch::library
