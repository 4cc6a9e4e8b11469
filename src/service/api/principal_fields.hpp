#pragma once

#include <vector>

#include "knowledge/access/principal.hpp"
#include "service/api/input.hpp"

namespace vouch::api {

/// --user, --role, --scope and --jurisdiction: for making a key, or acting as somebody on the command line.
inline std::vector<Field> principal_fields(std::string_view user_help, bool required) {
  return {
      {.name = "user", .flag = "--user", .help = user_help, .type = Type::kName, .required = required},
      {.name = "role",
       .flag = "--role",
       .help = "Their role: user (the default), expert, admin or any other",
       .type = Type::kName},
      {.name = "scopes", .flag = "--scope", .help = "A scope that they hold", .type = Type::kName, .repeated = true},
      {.name = "jurisdiction",
       .flag = "--jurisdiction",
       .help = "Their jurisdiction, which search prefers",
       .type = Type::kName}};
}

inline access::Principal principal_from(const Input& input) {
  return {.user = input.text("user"),
          .role = input.maybe_text("role").value_or(std::string(access::kUserRole)),
          .scopes = input.list("scopes"),
          .jurisdiction = input.text("jurisdiction")};
}

}  // namespace vouch::api
