#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <map>
#include <thread>

#include "base/values/random.hpp"
#include "tests/support/sandbox.hpp"
#include "workers/process/process_tree.hpp"

namespace tourney::testing {
namespace {

int setting(const char* name, int default_value) {
  const char* const value = std::getenv(name);
  return value == nullptr ? default_value : std::stoi(value);
}

/// Kills the job or a process that it started, each kind of program being equally likely. Returns
/// the kind, or "" if it found none.
std::string kill_any(const Sandbox::Job& job, Random& random) {
  std::vector<pid_t> processes = descendants_of(job.id());
  processes.push_back(job.id());
  std::map<std::string, std::vector<pid_t>> by_kind;
  for (const pid_t process : processes) {
    std::string kind;
    if (std::ifstream(fmt::format("/proc/{}/comm", process)) >> kind) {
      by_kind[kind].push_back(process);
    }
  }
  if (by_kind.empty()) return "";
  const auto& [kind, members] =
      *std::next(by_kind.begin(), static_cast<std::ptrdiff_t>(random.below(by_kind.size())));
  ::kill(members[random.below(members.size())], SIGKILL);
  return kind;
}

// TOURNEY_CHAOS_KILLS and TOURNEY_CHAOS_SEED make it a long sweep.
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
        ++kills[kill_any(job, random)];
        ++killed;
      }
      const Ended ended = job.wait();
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

}  // namespace
}  // namespace tourney::testing
