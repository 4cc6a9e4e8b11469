#pragma once

#include "knowledge/library/clues.hpp"
#include "knowledge/library/document.hpp"

/// What Vouch suspects and nobody has yet confirmed or denied. Proposals are worked out from the documents as they
/// stand, so they follow every change of rights, dates and labels. Both documents of one have the same scopes.
namespace vouch::library {

struct Successor {
  std::string id;
  std::string title;
  std::string_view reason;
  Date starts_on;  ///< Date::min() if it has no date.
};

struct Proposal {
  std::string document_id;
  std::string title;
  bool draft = false;
  std::vector<Successor> successors;  ///< The next version first.
};

/// Replaces the clues of these documents.
Result<void> store_clues(store::Transaction& transaction,
                         std::span<const std::pair<const Document*, std::span<const Clue>>> documents);

/// The documents that seem to replace this one, the next version first.
Result<std::vector<Successor>> proposed_successors(store::Reader& reader, std::string_view id);

Result<Proposal> proposal_for(store::Reader& reader, const Document& document);

/// Those that `rights` open and that propose something, in order of id.
Result<std::vector<Proposal>> list_proposals(store::Reader& reader, const Page& page, const access::Rights& rights);

/// The day from which `newer` repeals `older` by its own words, or else its first day. Nothing: it has no date.
Result<std::optional<Date>> day_of_succession(store::Reader& reader, std::string_view older, std::string_view newer);

}  // namespace vouch::library
