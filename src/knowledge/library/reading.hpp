#pragma once

#include <optional>
#include <vector>

#include "base/store/database.hpp"
#include "knowledge/access/principal.hpp"
#include "knowledge/library/passage.hpp"

namespace vouch::library {

/// Nothing if it is removed, or `rights` do not open it now.
Result<std::optional<Passage>> read_passage(store::Reader& reader, PassageId id, const access::Rights& rights);

/// A continuous stretch of one revision's text.
struct Excerpt {
  Passage first;  ///< The passage in which it starts.
  std::string text;

  /// Where `text` starts in the revision.
  std::size_t start = 0;
};

/// The text of a passage with up to `reach` passages of its section on either side. NotFound: as for `read_passage`.
Result<Excerpt> read_around(store::Reader& reader, PassageId id, std::int64_t reach, const access::Rights& rights);

/// The words at `span` of the revision that holds passage `near`, which lies inside or beside the span.
/// NotFound: as for `read_passage`, or the revision has no such span.
Result<Excerpt> read_span(store::Reader& reader, PassageId near, text::Span span, const access::Rights& rights);

struct IndexedText {
  PassageId id = 0;
  std::string title;
  std::string text;  ///< In its context.
};

/// For indexes, with no regard to rights: up to `limit` passages with ids above `after`, in order, of the revisions
/// that are not removed and were published at `position` of the document log.
Result<std::vector<IndexedText>> published_passages(store::Reader& reader, std::int64_t position, PassageId after,
                                                    std::int64_t limit);

}  // namespace vouch::library
