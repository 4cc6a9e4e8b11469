#include "base/store/connection.hpp"

#include <algorithm>
#include <tuple>

#include "base/store/guarded.hpp"

namespace vouch::store {
namespace {

bool holds_nul(const Row& row) {
  return std::ranges::any_of(row, [](const Value& value) {
    const auto* text = std::get_if<std::string>(&value.held());
    return text != nullptr && text->contains('\0');
  });
}

}  // namespace

Result<Rows> Connection::query(std::string_view sql, const Row& parameters) {
  return VOUCH_TRY(run_checked(sql, {&parameters, 1})).rows;
}

Result<std::int64_t> Connection::execute(std::string_view sql, const Row& parameters) {
  return VOUCH_TRY(run_checked(sql, {&parameters, 1})).changed;
}

Result<void> Connection::execute_each(std::string_view sql, const Rows& parameters) {
  VOUCH_TRY(run_checked(sql, parameters));
  return {};
}

Result<void> Connection::command(std::string_view sql) {
  VOUCH_TRY(execute(sql));
  return {};
}

Result<void> Connection::apply(const Write& body) {
  first_failure_.reset();
  VOUCH_TRY(guarded([&] { return body(*this); }));
  if (first_failure_) return std::unexpected(*first_failure_);
  return {};
}

Result<void> Connection::commit(const Write& body) {
  auto outcome = apply(body).and_then([&] { return command("COMMIT"); });
  if (!outcome) roll_back();
  return outcome;
}

void Connection::roll_back() {
  if (in_transaction()) std::ignore = execute("ROLLBACK");
}

Error Connection::wrong_parameter_count(std::string_view sql) {
  return {ErrorCode::kInternal, "the number of parameters does not fit: " + std::string(sql)};
}

Result<Connection::Reply> Connection::run_checked(std::string_view sql, std::span<const Row> batch) {
  // PostgreSQL cannot store a NUL and SQLite stops reading at one, so both refuse it.
  auto reply = std::ranges::any_of(batch, holds_nul) ? fail(ErrorCode::kInvalid, "text may not hold a NUL character")
                                                     : run(sql, batch);
  if (!reply && !first_failure_) first_failure_ = reply.error();
  return reply;
}

}  // namespace vouch::store
