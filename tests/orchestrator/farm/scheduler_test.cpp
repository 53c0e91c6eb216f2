#include "orchestrator/farm/scheduler.hpp"

#include "base/values/random.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

Scheduler opened(int workers, std::size_t tasks) {
  Scheduler scheduler(workers, Seconds(10));
  scheduler.open(std::vector<std::uint8_t>(tasks));
  return scheduler;
}

TEST(Scheduler, ShrinksBatchesNearTheEnd) {
  Scheduler scheduler = opened(2, 20);
  EXPECT_THAT(scheduler.assign(0, 3), ElementsAre(0, 1, 2));
  EXPECT_EQ(scheduler.assign(1, 64).size(), 4);
  scheduler.hand_back(0, 2);
  EXPECT_THAT(scheduler.assign(1, 1), ElementsAre(2));
}

TEST(Scheduler, GivesASilentWorkersTaskToAnotherAndTakesTheFirstResult) {
  Scheduler scheduler = opened(3, 1);
  EXPECT_THAT(scheduler.assign(1, 1), ElementsAre(0));
  scheduler.renew_lease(2, Seconds(9));
  EXPECT_THAT(scheduler.expire(Seconds(10)), IsEmpty());
  EXPECT_EQ(scheduler.expire(Seconds(11)).size(), 1);
  EXPECT_THAT(scheduler.assign(0, 1), IsEmpty()) << "a retry must not endanger the coordinator";
  EXPECT_THAT(scheduler.assign(2, 1), ElementsAre(0));
  EXPECT_TRUE(scheduler.finish(1, 0));
  EXPECT_FALSE(scheduler.finish(2, 0));
  EXPECT_EQ(scheduler.held_tasks(), 0);
}

TEST(Scheduler, SetsAsideATaskThatKillsThreeWorkers) {
  Scheduler scheduler = opened(5, 1);
  for (WorkerId victim = 1; victim <= 3; ++victim) {
    EXPECT_THAT(scheduler.take_given_up(), IsEmpty());
    EXPECT_THAT(scheduler.assign(victim, 1), ElementsAre(0));
    for (WorkerId other = victim + 1; other < 5; ++other) {
      scheduler.renew_lease(other, Seconds(20 * victim));
    }
    scheduler.expire(Seconds(20 * victim));
  }
  const auto given_up = scheduler.take_given_up();
  ASSERT_EQ(given_up.size(), 1);
  EXPECT_TRUE(given_up[0].killed_workers);
  EXPECT_EQ(scheduler.open_tasks(), 0);
}

TEST(Scheduler, RetiresAWorkerThatCanStartNothing) {
  Scheduler scheduler = opened(2, 100);
  for (int turn = 0; turn < Scheduler::max_task_errors; ++turn) {
    scheduler.task_error(1, scheduler.assign(1, 1).at(0));
  }
  EXPECT_THAT(scheduler.assign(1, 1), IsEmpty());
  while (scheduler.open_tasks() > 0) EXPECT_TRUE(scheduler.finish(0, scheduler.assign(0, 1).at(0)));
  EXPECT_THAT(scheduler.take_given_up(), IsEmpty());
}

TEST(Scheduler, IgnoresAResultFromAnEarlierStage) {
  Scheduler scheduler = opened(2, 2);
  EXPECT_EQ(scheduler.open({0, 0}), 2);
  EXPECT_FALSE(scheduler.finish(1, 0));
}

TEST(Scheduler, ClosesEveryTaskExactlyOnceWhateverWorkersDo) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Scheduler scheduler = opened(4, 50);
    std::vector<std::vector<TaskId>> believed(4);
    std::vector<int> closed(50);
    Seconds now{0};
    for (int turn = 0; scheduler.open_tasks() > 0; ++turn) {
      ASSERT_LT(turn, 100'000) << seed;
      const auto worker = static_cast<WorkerId>(random.below(4));
      scheduler.renew_lease(worker, now += Seconds(random.below(4)));
      for (const TaskId task : believed[worker]) {
        if (random.below(4) == 0) {
          scheduler.hand_back(worker, task);
        } else if (scheduler.finish(worker, task)) {
          ++closed[task];
        }
      }
      believed[worker] = scheduler.assign(worker, 1 + random.below(5));
      scheduler.expire(now);
      for (const Scheduler::GivenUp& given_up : scheduler.take_given_up()) ++closed[given_up.task];
    }
    EXPECT_THAT(closed, ::testing::Each(1)) << seed;
    EXPECT_EQ(scheduler.held_tasks(), 0);
  }
}

}  // namespace
}  // namespace tourney::testing
