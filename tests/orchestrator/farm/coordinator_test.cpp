#include "orchestrator/farm/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tests/orchestrator/farm/fake_process.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pair;

/// Delivers requests at set times on the fake clock, and records the replies.
class ScriptedHub : public Hub {
 public:
  struct Sent {
    Seconds time;
    WorkerId worker;
    Reply reply;
  };

  explicit ScriptedHub(FakeProcess& process) : process_(process) {}

  void at(double time, const Request& request) {
    script_.emplace(Seconds(time), [request] { return request; });
  }
  void at(double time, const std::function<void()>& action) {
    script_.emplace(Seconds(time), [action] {
      action();
      return std::nullopt;
    });
  }

  std::optional<Request> receive(Seconds patience) override {
    if (script_.empty() || script_.begin()->first > process_.now + patience) {
      process_.pass(patience);
      return std::nullopt;
    }
    process_.now = std::max(process_.now, script_.begin()->first);
    return script_.extract(script_.begin()).mapped()();
  }

  void reply(WorkerId worker, Reply reply) override {
    for (const Assignment& assignment : reply.tasks) {
      assigned.emplace_back(worker, assignment.id);
      last_assigned_at = process_.now.count();
    }
    if (reply.dismissed) dismissed.push_back(worker);
    replies.push_back({process_.now, worker, std::move(reply)});
  }

  std::vector<Sent> replies;
  std::vector<std::pair<WorkerId, TaskId>> assigned;
  double last_assigned_at = 0;
  std::vector<WorkerId> dismissed;

 private:
  FakeProcess& process_;
  std::multimap<Seconds, std::function<std::optional<Request>()>> script_;
};

/// Each task's input is its index, and its output is a text.
class TextStage : public Stage {
 public:
  explicit TextStage(std::size_t size) : size_(size) {}

  [[nodiscard]] std::string name() const override { return "texts"; }
  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] Task task(std::size_t index) const override { return {"text", Payload::of(index)}; }
  [[nodiscard]] std::string label(std::size_t index) const override {
    return fmt::format("text {}", index);
  }
  Seconds cap(std::size_t /*index*/) override { return current_cap; }
  void finish(std::size_t index, Payload output) override {
    outputs.emplace_back(index, output.take<std::string>());
  }
  [[nodiscard]] std::optional<Payload> set_aside_output(std::size_t /*index*/) const override {
    return Payload::of<std::string>("set aside");
  }

  Seconds current_cap{infinity};
  std::vector<std::pair<std::size_t, std::string>> outputs;

 private:
  std::size_t size_;
};

/// There are four workers, with a lease of 10 s and a heartbeat of 2 s.
class CoordinatorLoop : public ::testing::Test {
 protected:
  static Request asks(WorkerId worker, std::size_t wanted = 1) {
    return {.worker = worker, .wanted = wanted};
  }
  static Request heartbeat(WorkerId worker) { return {.worker = worker}; }
  static Request finishes(WorkerId worker, TaskId task, const std::string& output) {
    return {.worker = worker, .outcomes = {{task, Payload::of(output)}}, .wanted = 1};
  }
  static Request fails(WorkerId worker, TaskId task, const std::string& error) {
    return {.worker = worker, .outcomes = {{task, {}, error}}, .wanted = 1};
  }

  Coordinator& coordinator() {
    if (!coordinator_) coordinator_.emplace(hub, settings);
    return *coordinator_;
  }

  /// Returns "finished", or why the stage was not.
  std::string work_through(Stage& stage) {
    std::string ending = "finished";
    ::testing::internal::CaptureStderr();
    try {
      coordinator().work_through(stage);
    } catch (const std::exception& error) {
      ending = error.what();
    }
    printed = ::testing::internal::GetCapturedStderr();
    return ending;
  }

  FakeProcess process;
  ScriptedHub hub{process};
  CoordinatorSettings settings{
      .workers = 4, .lease = Seconds(10), .environment = process.environment()};
  std::string printed;

 private:
  std::optional<Coordinator> coordinator_;
};

TEST_F(CoordinatorLoop, GivesATaskToAnotherWorkerWhenItsLeaseRunsOut) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(9, asks(2));
  hub.at(12, finishes(2, 0, "second try"));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0), Pair(2, 0)));
  EXPECT_THAT(hub.last_assigned_at, DoubleNear(10.2, 0.21));
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "second try")));
  EXPECT_THAT(printed, HasSubstr("rank 1 has been silent"));
}

TEST_F(CoordinatorLoop, LeavesATaskWithAWorkerThatSendsHeartbeats) {
  TextStage stage(1);
  hub.at(0, asks(1));
  for (int time = 3; time < 60; time += 3) {
    hub.at(time, heartbeat(1));
    hub.at(time, asks(2));
  }
  hub.at(60, finishes(1, 0, "slow"));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0)));
  EXPECT_EQ(std::ranges::count(hub.replies, 1, &ScriptedHub::Sent::worker), 1 + 19);
}

TEST_F(CoordinatorLoop, DoesNotCountItsOwnStallAgainstALease) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(1, [&] { process.pass(Seconds(100)); });
  hub.at(109, asks(2));
  hub.at(112, finishes(2, 0, "second try"));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0), Pair(2, 0)));
  // The nine seconds that were left of the lease begin when the stall ends.
  EXPECT_THAT(hub.last_assigned_at, DoubleNear(110, 0.3));
  EXPECT_EQ(process.now, Seconds(112));
}

TEST_F(CoordinatorLoop, AnswersAnIdleWorkerAfterAHeartbeatSoThatItAsksAgain) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(1, asks(2));
  hub.at(5, finishes(1, 0, "done"));
  EXPECT_EQ(work_through(stage), "finished");
  ASSERT_EQ(hub.replies.size(), 2);
  EXPECT_EQ(hub.replies[1].worker, 2);
  EXPECT_THAT(hub.replies[1].reply.tasks, IsEmpty());
  EXPECT_NEAR(hub.replies[1].time.count(), 3, 0.2);
}

TEST_F(CoordinatorLoop, TakesALateOutputIfItIsTheFirstAndDropsTheDuplicate) {
  TextStage stage(2);
  hub.at(0, asks(1));
  hub.at(1, asks(0));
  hub.at(9, asks(2));
  hub.at(11, finishes(1, 0, "late"));
  hub.at(12, finishes(2, 0, "duplicate"));
  hub.at(13, finishes(0, 1, "worker 0 needs no heartbeat"));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0), Pair(0, 1), Pair(2, 0)));
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "late"), Pair(1, "worker 0 needs no heartbeat")));
}

TEST_F(CoordinatorLoop, DropsOutputsAndErrorsOfAnEarlierStage) {
  TextStage first(1);
  TextStage second(1);
  hub.at(0, asks(1));
  hub.at(1, finishes(1, 0, "first"));
  hub.at(2, finishes(2, 0, "stale"));
  hub.at(3, fails(3, 0, "stale"));
  hub.at(4, finishes(1, 1, "second"));
  EXPECT_EQ(work_through(first), "finished");
  EXPECT_EQ(work_through(second), "finished");
  EXPECT_THAT(first.outputs, ElementsAre(Pair(0, "first")));
  EXPECT_THAT(second.outputs, ElementsAre(Pair(0, "second")));
  EXPECT_THAT(printed, Not(HasSubstr("stale")));
  EXPECT_EQ(hub.replies.at(1).reply.tasks.at(0).task.input.take<std::size_t>(), 0);
}

TEST_F(CoordinatorLoop, GivesOutABatchThatWasHandedBackNextAndInItsOrder) {
  TextStage stage(100);
  hub.at(0, asks(1, 3));
  hub.at(1, Request{.worker = 1, .handed_back = {1, 2}});
  hub.at(2, asks(2, 3));
  process.stop_at = Seconds(3);
  EXPECT_EQ(work_through(stage), "stopped with 100 of 100 texts to do");
  EXPECT_THAT(hub.assigned,
              ElementsAre(Pair(1, 0), Pair(1, 1), Pair(1, 2), Pair(2, 1), Pair(2, 2), Pair(2, 3)));
}

TEST_F(CoordinatorLoop, TriesATaskAgainAfterAnError) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(1, asks(2));
  hub.at(2, fails(1, 0, "disk full"));
  hub.at(3, finishes(2, 0, "elsewhere"));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0), Pair(2, 0)));
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "elsewhere")));
}

TEST_F(CoordinatorLoop, GivesUpAfterThreeErrorsAndReportsTheSameOneOnce) {
  TextStage stage(1);
  hub.at(0, asks(1));
  for (const int time : {1, 2, 3}) hub.at(time, fails(1, 0, "disk full"));
  EXPECT_EQ(work_through(stage), "gave up, for the reasons above, with 1 of 1 texts to do");
  EXPECT_EQ(hub.assigned.size(), 3);
  EXPECT_THAT(stage.outputs, IsEmpty());
  EXPECT_THAT(printed, HasSubstr("error: text 0: disk full"));
  EXPECT_EQ(printed.find("disk full"), printed.rfind("disk full"));
}

TEST_F(CoordinatorLoop, SetsAsideATaskThatIsLostWithThreeWorkers) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(9, asks(2));
  hub.at(19.5, asks(3));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0), Pair(2, 0), Pair(3, 0)));
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "set aside")));
}

TEST_F(CoordinatorLoop, SendsABusyWorkerItsNewCapWithTheReplyToItsHeartbeat) {
  TextStage stage(1);
  stage.current_cap = Seconds(50);
  hub.at(0, asks(1));
  hub.at(1, [&] { stage.current_cap = Seconds(7); });
  hub.at(2, heartbeat(1));
  hub.at(7, finishes(1, 0, "capped"));
  EXPECT_EQ(work_through(stage), "finished");
  ASSERT_EQ(hub.replies.size(), 2);
  EXPECT_THAT(hub.replies[0].reply.caps, ElementsAre(Pair(0, Seconds(50))));
  EXPECT_THAT(hub.replies[1].reply.caps, ElementsAre(Pair(0, Seconds(7))));
  EXPECT_EQ(hub.replies[1].time, Seconds(2));
}

/// The parameter chooses between the signal and `stop_after`.
class Draining : public CoordinatorLoop, public ::testing::WithParamInterface<bool> {};

TEST_P(Draining, WaitsForTheTasksUnderWayAndStartsNoMore) {
  (GetParam() ? process.drain_at : settings.stop_after) = Seconds(1);
  TextStage stage(3);
  hub.at(0, asks(1));
  hub.at(2, asks(2));
  hub.at(5, finishes(1, 0, "under way"));
  EXPECT_EQ(work_through(stage), "drained with 2 of 3 texts to do");
  EXPECT_THAT(hub.assigned, ElementsAre(Pair(1, 0)));
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "under way")));
}

INSTANTIATE_TEST_SUITE_P(CoordinatorLoop, Draining, ::testing::Bool());

TEST_F(CoordinatorLoop, TakesWhatIsHandedInJustAfterAStopAndWaitsForNoLease) {
  TextStage stage(2);
  hub.at(0, asks(1));
  hub.at(0, asks(2));
  hub.at(1, [&] { process.stop_at = process.now; });
  Request last = finishes(1, 0, "just in time");
  last.leaving = true;
  hub.at(1.1, last);
  EXPECT_EQ(work_through(stage), "stopped with 1 of 2 texts to do");
  EXPECT_THAT(stage.outputs, ElementsAre(Pair(0, "just in time")));
  EXPECT_EQ(hub.replies.size(), 2) << "a worker that leaves gets no reply";
  EXPECT_FALSE(coordinator().dismiss());
  EXPECT_LT(process.now, Seconds(1.5));
}

TEST_F(CoordinatorLoop, DismissesIdleWorkersAtOnceAndOthersWhenTheyCall) {
  TextStage stage(1);
  hub.at(0, asks(1));
  hub.at(0, Request{.worker = 3, .leaving = true});
  hub.at(1, finishes(1, 0, "done"));
  hub.at(2, asks(0));
  hub.at(3, heartbeat(2));
  EXPECT_EQ(work_through(stage), "finished");
  EXPECT_TRUE(coordinator().dismiss());
  EXPECT_THAT(hub.dismissed, ElementsAre(1, 0, 2));
  EXPECT_EQ(process.now, Seconds(3));
}

TEST_F(CoordinatorLoop, StopsWaitingToDismissAWorkerWhoseLeaseRunsOut) {
  for (const WorkerId worker : {0, 1, 2}) hub.at(1, asks(worker));
  EXPECT_FALSE(coordinator().dismiss());
  EXPECT_THAT(hub.dismissed, ElementsAre(0, 1, 2));
  EXPECT_NEAR(process.now.count(), 10, 0.1);
}

}  // namespace
}  // namespace tourney::testing
