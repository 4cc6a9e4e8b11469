#include "base/store/postgres/dialect.hpp"

#include <algorithm>

namespace vouch::store::postgres {
namespace {

constexpr std::string_view kWordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::string_view kNow = "now_ms()";

/// A quotation, a comment, a word, or else one character.
std::string_view first_token(std::string_view sql) {
  const auto through = [&](char last) { return sql.substr(0, std::min(sql.find(last, 1), sql.size()) + 1); };
  if (sql.starts_with('\'') || sql.starts_with('"')) return through(sql.front());
  if (sql.starts_with("--")) return through('\n');
  if (sql.starts_with(kNow)) return kNow;
  return sql.substr(0, std::max(sql.find_first_not_of(kWordCharacters), std::size_t{1}));
}

}  // namespace

std::optional<std::string> translate(std::string_view sql, const Row& parameters) {
  const bool defines_columns = sql.contains("CREATE TABLE") || sql.contains("ALTER TABLE");
  std::string translated;
  auto parameter = parameters.begin();
  int numbered = 0;
  while (!sql.empty()) {
    const std::string_view token = first_token(sql);
    sql.remove_prefix(token.size());
    if (token == "?") {
      if (parameter == parameters.end()) return std::nullopt;
      translated += (parameter++)->is_null() ? "NULL" : "$" + std::to_string(++numbered);
    } else if (token == kNow) {
      translated += "CAST(floor(EXTRACT(EPOCH FROM statement_timestamp()) * 1000) AS BIGINT)";
    } else if (token == "TEXT" && defines_columns) {
      translated += "TEXT COLLATE \"C\"";
    } else {
      translated += token;
    }
  }
  if (parameter != parameters.end()) return std::nullopt;
  return translated;
}

}  // namespace vouch::store::postgres
