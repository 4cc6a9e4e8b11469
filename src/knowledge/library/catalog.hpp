#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "knowledge/access/principal.hpp"
#include "knowledge/library/change_log.hpp"
#include "knowledge/library/passage.hpp"
#include "knowledge/library/schema.hpp"
#include "knowledge/library/validity.hpp"

namespace vouch::library {

/// Which passages a search may see. Every part must hold.
struct Filter {
  access::Rights rights;
  Date as_of;
  std::vector<std::string> sources;        ///< Empty for all.
  std::vector<std::string> jurisdictions;  ///< Empty for all. A document that names none is in every one.
};

/// The revisions that pass a filter.
class Visibility {
 public:
  bool contains(PassageId passage) const {
    const auto key = static_cast<std::size_t>(revision_of(passage));
    return key < revisions_.size() && revisions_[key] != 0;
  }

 private:
  friend class Catalog;
  std::vector<std::uint8_t> revisions_;
};

/// The rights and dates of every revision at one position of the log, in memory, so that a search can filter before it
/// ranks. A change of rights or dates touches only this, never a segment.
class Catalog {
 public:
  /// This catalog with the changes since applied. All of `reader`'s queries must see one state.
  Result<Catalog> caught_up(store::Reader& reader) const;

  const LogEntry& head() const { return head_; }
  Visibility visibility(const Filter& filter) const;

  /// These are false for a revision that is newer than this catalog.
  bool is_removed(PassageId passage) const { return removal_of(passage) != 0; }
  bool is_purged(PassageId passage) const { return removal_of(passage) == kPurged; }

 private:
  struct Labels {
    std::string scopes;
    std::string source;
    std::string jurisdiction;
    auto operator<=>(const Labels&) const = default;
  };
  struct Entry {
    Period in_force{.first = Date::max(), .last = Date::min()};
    std::size_t labels = 0;
    std::int64_t removal = 0;
  };

  std::int64_t removal_of(PassageId passage) const {
    const auto key = static_cast<std::size_t>(revision_of(passage));
    return key < revisions_.size() ? revisions_[key].removal : 0;
  }
  void put_document(std::span<const store::Row> revisions);

  LogEntry head_;
  std::map<Labels, std::size_t> label_numbers_;  // Few documents differ in these, so each set is judged once.
  std::vector<Entry> revisions_;                 // By key.
};

}  // namespace vouch::library
