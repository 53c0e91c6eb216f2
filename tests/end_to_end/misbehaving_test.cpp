#include <fmt/format.h>

#include "tests/support/sandbox.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;

/// Runs a script as a solver, beside an honest one, on an instance whose optimum is 14.
class Misbehaving : public ::testing::Test {
 protected:
  json run_of(const std::string& script, const std::string& limits = "time: 30") {
    box.write("bad", "#!/bin/sh\n" + script);
    box.write("c.yaml", fmt::format(R"(
instances: ['a.*']
solvers:
  - name: bad
    command: [./bad, "{{solution}}"]
    parse: &bounds {{ub: 'upper (\S+)', lb: 'lower (\S+)', infeasible: '^infeasible'}}
  - {{name: honest, command: [./honest, "{{solution}}"], parse: *bounds}}
limits: {{{}}})",
                                    limits));
    box.sh("rm -f c.h5; tourney run c.yaml");
    EXPECT_THAT(box.processes(), IsEmpty());
    EXPECT_THAT(box.scratch_folders(), IsEmpty());
    return box.show("c.h5", "runs").at(0);
  }

  void expect_worthless(const json& run, const std::string& status, const std::string& note = "") {
    EXPECT_EQ(run["status"], status);
    EXPECT_THAT(run["note"].get<std::string>(), HasSubstr(note));
    EXPECT_EQ(box.show("c.h5", "summary").at(0)["mean_score"], 0);
    EXPECT_EQ(box.show("c.h5", "summary").at(1)["mean_score"], 1);
  }

  Misbehaving() {
    box.write("a.tsp", rectangle);
    box.write("honest", "#!/bin/sh\nseq 4 > \"$1\"; echo lower 14\n");
  }

  Sandbox box;
};

TEST_F(Misbehaving, IgnoresSignals) {
  const json run = run_of("trap '' INT TERM; sleep 1000", "time: 1, grace: 0.3");
  expect_worthless(run, "timeout");
  EXPECT_GT(run["time"], 1.3);
}

TEST_F(Misbehaving, ForksAndDetaches) {
  expect_worthless(run_of("setsid sh -c 'setsid sleep 1000 & sleep 1000' & exit 0"), "failed");
  const json run = run_of("(setsid sh -c 'trap \"\" INT; while :; do :; done' &); sleep 1000",
                          "time: 1, grace: 0.3");
  expect_worthless(run, "timeout");
}

TEST_F(Misbehaving, LetsADetachedProcessDoItsWork) {
  // The solver ends once the other has had 30 ticks of 10 ms on a core, however long that takes.
  const json run = run_of(R"(mkfifo done
(setsid sh -c 'while read -r a b c d e f g h i j k l m user system rest < /proc/$$/stat &&
  [ $((user + system)) -lt 30 ]; do :; done; echo > done; sleep 1000' &)
read -r line < done)",
                          "time: 10m");
  expect_worthless(run, "failed");
  EXPECT_GT(run["cpu_time"], 0.2) << "the detached process counts";
}

TEST_F(Misbehaving, AllocatesWithoutEnd) {
  const json run = run_of("tail /dev/zero", "time: 30, memory: 200M");
  expect_worthless(run, "memout");
  EXPECT_GT(run["max_rss"], 200 << 20);
}

TEST_F(Misbehaving, SpreadsItsMemoryOverProcesses) {
  const std::string hold = "(head -c 60M /dev/zero; sleep 1000) | tail &\n";
  expect_worthless(run_of(hold + hold + hold + "wait", "time: 30, memory: 150M"), "memout");
}

TEST_F(Misbehaving, PrintsGigabytes) {
  expect_worthless(
      run_of("echo first; yes | head -c 1G; head -c 1G /dev/zero; echo; echo last", "time: 200"),
      "failed");
  const std::string log = box.sh("tourney log c.h5 a bad").out;
  EXPECT_THAT(log, AllOf(HasSubstr("first\n"), HasSubstr("bytes left out"), HasSubstr("last\n")));
  EXPECT_LT(std::filesystem::file_size(box / "c.h5"), 1 << 20);
}

TEST_F(Misbehaving, EndsWithNothingOrCrashes) {
  expect_worthless(run_of("exit 0"), "failed", "no solution");
  expect_worthless(run_of("echo upper 14; echo lower 14; kill -SEGV $$"), "failed", "SIGSEGV");
}

TEST_F(Misbehaving, ClaimsSuccessWithAVectorOfZeros) {
  std::filesystem::remove(box / "a.tsp");
  box.write("a.nl", replaced(std::string(small_nl), "r\n1 10.5", "r\n0 1 10.5"));
  box.write("honest", "#!/bin/sh\necho 1 3 > \"$1\"; echo lower 92\n");
  expect_worthless(
      run_of(
          R"(printf 'optimal\n\nOptions\n3\n1\n1\n0\n1\n0\n2\n2\n0\n0\nobjno 0 0\n' > "$1"; echo lower 92)"),
      "wrong", "constraint 1 is 0");
}

TEST_F(Misbehaving, ClaimsABoundPastTheOptimum) {
  expect_worthless(run_of("echo 1 3 2 4 > \"$1\"; echo lower 18"), "wrong",
                   "honest returned a verified solution of 14");
  EXPECT_EQ(box.show("c.h5", "audit").at(0)["verdict"], "wrong");
}

TEST_F(Misbehaving, ClaimsInfeasibleAtOnce) {
  expect_worthless(run_of("echo infeasible"), "wrong", "claimed infeasible");
}

TEST_F(Misbehaving, SkipsACityOrMisreportsItsTour) {
  expect_worthless(run_of("echo 1 2 3 > \"$1\"; echo upper 12; echo lower 12"), "wrong",
                   "skips city 4");
  expect_worthless(run_of("echo 1 3 2 4 > \"$1\"; echo upper 14; echo lower 14"), "wrong",
                   "misreported");
}

TEST_F(Misbehaving, RewritesItsInstance) {
  expect_worthless(
      run_of(R"(sed -i 's/3 4/0 0/' a.tsp; seq 4 > "$1"; echo upper 10; echo lower 10)"), "wrong",
      "measures 14");
  EXPECT_EQ(box.read("a.tsp"), rectangle);
}

TEST_F(Misbehaving, AnswersLate) {
  const json run = run_of(
      "trap '' INT; echo upper 18; echo lower 9; sleep 1.5; seq 4 > \"$1\"; echo upper 14; echo "
      "lower 14",
      "time: 1");
  EXPECT_EQ(run["status"], "timeout");
  EXPECT_GT(run["time"], 1.5);
  EXPECT_EQ(box.show("c.h5", "summary").at(0)["solved"], 0);
  EXPECT_LT(box.show("c.h5", "summary").at(0)["mean_score"], 0.67)
      << "scored with the gap it had at the limit";
}

TEST_F(Misbehaving, KeepsItsLastBoundsWhenKilled) {
  const json run = run_of("trap '' INT; echo upper 18; echo lower 9; printf 'upper 1'; sleep 1000",
                          "time: 1, grace: 0.2");
  EXPECT_EQ(run["ub"], 18);
  EXPECT_EQ(run["lb"], 9);
}

TEST_F(Misbehaving, GetsThreeTriesWhenKilledFromOutside) {
  const std::string count = "echo >> \"$SANDBOX/tries\"\n";
  expect_worthless(run_of(count + "kill -KILL $$"), "failed", "SIGKILL in each of 3 tries");
  EXPECT_EQ(box.read("tries").size(), 3);
  box.write("tries", "");
  const json run = run_of(count +
                          "setsid sleep 1000 &\n[ $(wc -l < \"$SANDBOX/tries\") = 3 ] || { kill "
                          "-KILL $PPID; sleep 1000; }\nseq 4 > \"$1\"");
  EXPECT_EQ(run["status"], "feasible");
}

}  // namespace
}  // namespace tourney::testing
