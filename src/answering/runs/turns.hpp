#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/core/clock.hpp"
#include "base/core/page.hpp"
#include "base/store/migrations.hpp"
#include "knowledge/access/principal.hpp"

/// Who asked what, in which conversation. A conversation belongs to its user.
namespace vouch::runs {

struct Turn {
  std::string run_id;
  std::string conversation_id;
  std::string asker;
  std::string question;
  Timestamp asked_at;
};

store::Schema schema();

Result<void> add_turn(store::Transaction& transaction, const Turn& turn);

/// The last `count` questions of one of `asker`'s conversations, oldest first. An id that Vouch gave out ("conv_…")
/// must be theirs, or it is NotFound. Any other is a name of their own choosing, and may be new.
Result<std::vector<std::string>> recent_questions(store::Reader& database, std::string_view conversation_id,
                                                  std::string_view asker, std::size_t count);

/// Newest first: everybody's for an administrator, and otherwise `reader`'s own.
Result<std::vector<Turn>> list_turns(store::Reader& database, const access::Principal& reader, const Page& page);

}  // namespace vouch::runs
