#include "workers/process/supervision.hpp"

#include "tests/support/folder.hpp"
#include "workers/process/child.hpp"
#include "workers/process/programs.hpp"

namespace tourney::testing {
namespace {

// The program can end only by being stopped, so this holds however slow the machine is.
TEST(Supervision, StopsAProgramAtACapThatArrivesWhileItRuns) {
  const Folder folder;
  constexpr Seconds cap{0.2};
  bool started = false;
  const auto report = supervise(
      {.command = {"/bin/sh", "-c", "echo started; exec sleep 100000"},
       .environment = current_environment(),
       .directory = folder / "",
       .interrupt_after = Seconds(100'000),
       .grace = Seconds(100'000),
       .memory = Bytes{1 << 30},
       .cap = [&] { return started ? cap : Seconds(infinity); }},
      [&](std::string_view, Seconds) { started = true; }, [] { return true; });
  const supervisor::Report ended = report.value();
  EXPECT_EQ(ended.stop, supervisor::Stop::capped);
  EXPECT_GE(ended.interrupt_seconds, cap.count());
  EXPECT_EQ(describe_wait_status(ended.wait_status), "killed by SIGINT");
}

}  // namespace
}  // namespace tourney::testing
