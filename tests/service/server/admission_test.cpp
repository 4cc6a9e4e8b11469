#include "service/server/admission.hpp"

#include <thread>

#include "support/results.hpp"

namespace vouch::server {
namespace {

TEST(Admission, ServesTheQueueInOrderAndRefusesPastIt) {
  Admission admission(1, 4);
  auto first = must(admission.enter({}));
  std::vector<std::size_t> order;  // Guarded by the one permit.
  std::vector<std::jthread> waiters;
  for (std::size_t i = 0; i < 4; ++i) {
    waiters.emplace_back([&, i] {
      const auto permit = must(admission.enter({}));
      order.push_back(i);
    });
    while (admission.waiting() <= i) std::this_thread::yield();
  }
  EXPECT_THAT(admission.enter({}), FailsWith(ErrorCode::kOverloaded, "queue is full"));

  first.reset();
  waiters.clear();

  EXPECT_THAT(order, testing::ElementsAre(0, 1, 2, 3));
  EXPECT_TRUE(admission.enter({}));
}

TEST(Admission, AWaiterThatRunsOutOfTimeGivesUpItsPlace) {
  Admission admission(1, 1);
  const auto first = must(admission.enter({}));
  EXPECT_THAT(admission.enter(Deadline::after(std::chrono::milliseconds(1))), FailsWith(ErrorCode::kDeadline, "queue"));
  EXPECT_EQ(admission.waiting(), 0);
}

}  // namespace
}  // namespace vouch::server
