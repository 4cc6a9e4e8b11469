#pragma once

#include "knowledge/library/proposals.hpp"

/// What people decide about drafts and versions. A superseded document is in force until the day before its successor
/// starts, or, if that one has no date, until the day before the decision. It stays superseded if its successor is
/// removed.
namespace vouch::library {

struct Decider {
  std::string actor;
  Date today;
};

struct Decision {
  bool confirms = true;
  std::vector<std::string> documents;  ///< Empty for every document that has a proposal.
  bool drafts = true;
  bool versions = true;
};

/// Confirms or rejects proposals, and gives those that it settled. Naming a document for drafts alone also reverses an
/// earlier decision. NotFound: a named document is absent or has no such proposal, and nothing was changed.
Result<std::vector<Proposal>> decide(store::Database& database, const Decision& decision, const Decider& decider);

/// Invalid: they differ in source or scopes, `newer` is a draft, or `older` supersedes it.
Result<void> supersede(store::Database& database, std::string_view older, std::string_view newer,
                       const Decider& decider);

/// NotFound: `newer` does not supersede `older`.
Result<void> undo_supersession(store::Database& database, std::string_view older, std::string_view newer,
                               const Decider& decider);

/// The ids of the documents that are confirmed to supersede this one, and that `rights` open.
Result<std::vector<std::string>> confirmed_successors(store::Reader& reader, std::string_view id,
                                                      const access::Rights& rights);

/// For a change that has just given documents other dates or revisions: moves the end of those that they supersede.
Result<void> follow_successors(store::Transaction& transaction, std::int64_t position);

}  // namespace vouch::library
