#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vouch::access {

/// What somebody may read. The default opens only documents that have no scopes.
struct Rights {
  std::vector<std::string> scopes;
  bool everything = false;

  /// A document with scopes needs one of them.
  bool may_read(std::span<const std::string> required) const {
    return everything || required.empty() || std::ranges::find_first_of(required, scopes) != required.end();
  }
  bool operator==(const Rights&) const = default;
};

constexpr std::string_view kAdministratorRole = "admin";
constexpr std::string_view kExpertRole = "expert";
constexpr std::string_view kUserRole = "user";

/// Who is acting. It comes from a credential or the command line, never from a request's body.
struct Principal {
  std::string user;
  std::string role{kUserRole};  ///< Any name; only "admin" and "expert" grant anything.
  std::vector<std::string> scopes;
  std::string jurisdiction;  ///< Steers search, and is not a right.

  bool is_administrator() const { return role == kAdministratorRole; }
  bool may_answer_tickets() const { return is_administrator() || role == kExpertRole; }
  Rights rights() const { return {.scopes = scopes, .everything = is_administrator()}; }
  bool operator==(const Principal&) const = default;
};

inline Principal administrator() { return {.user = "admin", .role = std::string(kAdministratorRole)}; }

}  // namespace vouch::access
