#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <list>
#include <map>
#include <thread>

#include "base/text/words.hpp"
#include "base/values/random.hpp"
#include "tests/support/sandbox.hpp"
#include "workers/process/process_tree.hpp"

namespace tourney::testing {
namespace {

int setting(const char* name, int default_value) {
  const char* const value = std::getenv(name);
  return value == nullptr ? default_value : std::stoi(value);
}

/// Holds the processes of some jobs by their kind, which is their program and whether they are
/// paused.
using Victims = std::map<std::string, std::vector<pid_t>>;

void add_victims(const Sandbox::Job& job, Victims& victims) {
  std::vector<pid_t> processes = descendants_of(job.id());
  processes.push_back(job.id());
  for (const pid_t process : processes) {
    std::string kind;
    std::string status;
    if (!(std::ifstream(fmt::format("/proc/{}/comm", process)) >> kind)) continue;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
    victims[status.find(") T ") == std::string::npos ? kind : "paused " + kind].push_back(process);
  }
}

/// Kills one of the victims, each kind being equally likely. Returns the kind, or "" if there is
/// none.
std::string kill_any(const Victims& victims, Random& random) {
  if (victims.empty()) return "";
  const auto& [kind, members] =
      *std::next(victims.begin(), static_cast<std::ptrdiff_t>(random.below(victims.size())));
  ::kill(members[random.below(members.size())], SIGKILL);
  return kind;
}

/// Open MPI 4's mpirun may hang once all its ranks have ended, if one was killed as it started.
/// `launch` ends such an mpirun, and this does so for a bare one. A rank that hangs still fails the
/// test.
Ended await_end(Sandbox::Job& job) {
  constexpr Seconds patience_with_mpirun{20};
  const auto is_live = [](pid_t process) {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
    return !status.empty() && status.find(") Z ") == std::string::npos;
  };
  Stopwatch alone;
  eventually(
      [&] {
        if (!job.running()) return true;
        std::string program;
        std::ifstream(fmt::format("/proc/{}/comm", job.id())) >> program;
        if (program != "mpirun" || std::ranges::any_of(descendants_of(job.id()), is_live))
          alone = {};
        if (alone.elapsed() > patience_with_mpirun) job.signal(SIGKILL);
        return false;
      },
      Seconds(300));
  return job.wait(Seconds(1));
}

// TOURNEY_CHAOS_KILLS and TOURNEY_CHAOS_SEED make either test a long sweep.
TEST(Chaos, CampaignsEndAsIfUndisturbed) {
  const Sandbox box;
  box.sh("tourney generate uniform clustered --count 20 --size 20-120");
  // A script must pass on its children's deaths: one that hides them has failed by itself.
  box.write("slow", R"sh(#!/bin/sh -e
setsid sleep 1000 &
sleep 0.1
cities=$(grep -c '^[0-9]' "$1")
seq "$cities" > "$2"
)sh");
  box.write(
      "c.yaml",
      "instances: ['*.tsp']\nlimits: {time: 10m}\n"
      "solvers: [greedy, rollout, {name: slow, command: [./slow, '{instance}', '{solution}']}]\n");
  box.sh("tourney run c.yaml -o calm.h5");
  const Words calm = box.outcomes("calm.h5");
  const std::vector<Words> commands{{"tourney", "launch", "c.yaml", "-n", "3", "--lease", "1"},
                                    {"tourney", "run", "c.yaml", "-j", "2"},
                                    {"mpirun", "-n", "2", "tourney", "run", "c.yaml"}};

  Random random(setting("TOURNEY_CHAOS_SEED", 1));
  const int wanted = setting("TOURNEY_CHAOS_KILLS", 18);
  std::map<std::string, int> kills;
  for (int campaign = 0, killed = 0; killed < wanted || campaign < std::ssize(commands);
       ++campaign) {
    box.sh("rm -f c.h5");
    const int quota = killed + 6;
    Words seen;
    for (int status = -1; status != 0;) {
      Sandbox::Job job(box, commands[campaign % commands.size()]);
      const int before = killed;
      while (killed < quota) {
        // Far enough apart that no run is killed in all three of its tries, which is its failure.
        std::this_thread::sleep_for(
            Seconds((killed == before ? 0.02 : 0.5) + 0.8 * random.uniform()));
        if (!job.running()) break;
        Victims victims;
        add_victims(job, victims);
        ++kills[kill_any(victims, random)];
        ++killed;
      }
      const Ended ended = await_end(job);
      status = ended.status;
      ASSERT_TRUE(status == 0 || killed > before) << ended.err;
      ASSERT_TRUE(eventually([&] { return box.processes().empty(); })) << box.processes().front();
      if (!std::filesystem::exists(box / "c.h5")) continue;
      box.sh("h5dump -d /runs/status c.h5");
      const Words now = box.outcomes("c.h5");
      EXPECT_THAT(now, ::testing::IsSupersetOf(seen)) << "a stored run was lost";
      seen = now;
    }
    ASSERT_TRUE(seen == calm) << box.sh("tourney show c.h5").out;
    EXPECT_EQ(box.show("c.h5", "superseded").size(), 0);
    EXPECT_THAT(box.scratch_folders(), IsEmpty());
  }
  for (const auto& [kind, count] : kills) fmt::print("killed {} {} times\n", kind, count);
}

/// Has a campaign with a selector that gives `a` and `b` a tenth of a second in turn, and so pauses
/// them. Only `b` proves its tour optimal, so a run that took a kill for its failure would show.
class ShardedChaos : public ::testing::Test {
 protected:
  ShardedChaos() {
    std::string trace =
        "* Trace Record Definition\n* InputFileName,SolverName,Direction,ModelStatus,SolverStatus,"
        "ObjectiveValue,ObjectiveValueEstimate,SolverTime\n*\n";
    std::string features = "instance,family,cities\n";
    for (int index = 0; index < 20; ++index) {
      features += fmt::format("i{0},f{0},4\n", index);
      trace += fmt::format("i{0},{1},0,1,1,5,5,0.1\ni{0},{2},0,14,3,NA,NA,1000\n", index,
                           "ab"[index % 2], "ba"[index % 2]);
    }
    box.write("runs.trc", trace);
    box.write("f.csv", features);
    box.sh(
        "tourney import trace runs.trc --features f.csv --time 1000 --gap 1e-4 -o r.h5; "
        "tourney learn r.h5 --metric par10 --learner auto --set auto.policy=fixed-schedule");
    for (int index = 0; index < 9; ++index) {
      box.write(fmt::format("i{}.tsp", index),
                replaced(std::string(rectangle), "rectangle", std::to_string(index)));
    }
    // The schedule's first steps last 0.43 s. A solver must take longer, or it is never paused.
    box.write("solver", R"sh(#!/bin/sh -e
read -r key name < "$2"
echo "$1$name" >> "$SANDBOX/starts"
setsid sleep 1000 &
for step in 1 2 3 4 5 6; do sleep 0.1; done
if [ "$1" = a ]; then echo 1 3 2 4 > "$3"; else echo 1 2 3 4 > "$3"; echo bound 14; fi
)sh");
    box.write("c.yaml", R"(instances: ['*.tsp']
limits: {time: 1000}
learn: false
solvers:
  - r.h5
  - {name: a, command: [./solver, a, '{instance}', '{solution}'], parse: {bound: 'bound (\S+)'}}
  - {name: b, command: [./solver, b, '{instance}', '{solution}'], parse: {bound: 'bound (\S+)'}}
)");
  }

  /// A run that is killed in all three of its tries has failed. Undisturbed, a solver starts twice
  /// on an instance: alone, and under the selector.
  [[nodiscard]] bool may_be_on_last_try() const {
    const std::string text = box.read("starts");
    const auto starts = split_words(text);
    return std::ranges::any_of(starts,
                               [&](auto start) { return std::ranges::count(starts, start) >= 4; });
  }

  /// Runs the commands side by side, and kills up to `quota` of their processes. Returns those of
  /// them that did not finish.
  std::vector<Words> endure(const std::vector<Words>& commands, int quota) {
    box.write("starts", "");
    std::list<Sandbox::Job> jobs;
    for (const Words& command : commands) jobs.emplace_back(box, command);
    const int before = killed;
    while (killed < before + quota) {
      Victims victims;
      // Every third kill goes to a paused solver, if one turns up in time.
      const bool wants_paused = killed % 3 == 0;
      std::this_thread::sleep_for(
          Seconds((killed == before ? 0.02 : 0.3) + 0.5 * random.uniform()));
      eventually([&] {
        victims.clear();
        for (Sandbox::Job& job : jobs) {
          if (job.running()) add_victims(job, victims);
        }
        return !wants_paused || victims.empty() || victims.contains("paused solver");
      });
      if (wants_paused)
        std::erase_if(victims, [](const auto& kind) { return !kind.first.starts_with("paused"); });
      if (victims.empty() || may_be_on_last_try()) break;
      ++kills[kill_any(victims, random)];
      ++killed;
    }
    std::vector<Words> unfinished;
    auto command = commands.begin();
    for (Sandbox::Job& job : jobs) {
      const Ended ended = await_end(job);
      EXPECT_TRUE(ended.status == 0 || killed > before) << ended.err;
      if (ended.status != 0) unfinished.push_back(*command);
      ++command;
    }
    EXPECT_TRUE(eventually([&] { return box.processes().empty(); }))
        << ::testing::PrintToString(box.processes());
    expect_no_run_lost();
    return unfinished;
  }

  void expect_no_run_lost() {
    for (const char* file :
         {"c.shard-1-of-3.h5", "c.shard-2-of-3.h5", "c.shard-3-of-3.h5", "c.h5"}) {
      if (!exists(box / file)) continue;
      const Words now = box.outcomes(file);
      EXPECT_THAT(now, ::testing::IsSupersetOf(seen[file]))
          << "a stored run was lost from " << file;
      seen[file] = now;
    }
  }

  Sandbox box;
  Random random = Random(setting("TOURNEY_CHAOS_SEED", 1));
  int killed = 0;
  std::map<std::string, int> kills;
  std::map<std::string, Words> seen;
};

TEST_F(ShardedChaos, ShardsWithPausedSolversEndAsIfUndisturbed) {
  box.sh("tourney run c.yaml -o calm.h5 -j 6");
  const Words calm = box.outcomes("calm.h5");
  ASSERT_EQ(calm.at(0), "i0 r 1 optimal 14");
  const std::vector<Words> shards{
      {"tourney", "launch", "c.yaml", "--shard", "1/3", "-n", "2", "--lease", "1"},
      {"tourney", "run", "c.yaml", "--shard", "2/3", "-j", "2"},
      {"mpirun", "-n", "2", "tourney", "run", "c.yaml", "--shard", "3/3"}};
  while (killed < setting("TOURNEY_CHAOS_KILLS", 4) && !HasFailure()) {
    box.sh("rm -f c.h5* c.shard*");
    seen.clear();
    // Only some of the shards that broke down are resubmitted, and the last job does the rest.
    std::vector<Words> again = endure(shards, 6);
    std::erase_if(again, [&](const Words&) { return random.below(2) == 0; });
    endure(again, 3);
    for (int quota = 2;
         !endure({{"tourney", "run", "c.yaml", "-j", "3"}}, quota).empty() && !HasFailure();)
      quota = 0;
    ASSERT_EQ(box.outcomes("c.h5"), calm) << box.sh("tourney show c.h5 runs").out;
    EXPECT_EQ(box.show("c.h5", "superseded").size(), 0);
    EXPECT_THAT(box.scratch_folders(), IsEmpty());
  }
  EXPECT_TRUE(kills.contains("paused solver") || kills.contains("paused sleep"));
  for (const auto& [kind, count] : kills) fmt::print("killed {} {} times\n", kind, count);
}

}  // namespace
}  // namespace tourney::testing
