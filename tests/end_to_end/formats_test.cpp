#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

// Every release must open these. A file in formats/ is never written again; a new format adds one.
TEST(ReleasedFormats, Version1OpensWhole) {
  const Sandbox box;
  std::filesystem::copy(source_folder() / "tests/end_to_end/formats/version-1.h5", box / "r.h5");
  const Words outcomes = box.outcomes("r.h5");
  EXPECT_EQ(outcomes.size(), 36);
  EXPECT_EQ(outcomes.at(2), "uniform10-1-1 dp 1 optimal 2801705");
  EXPECT_EQ(box.show("r.h5", "superseded").size(), 12);
  EXPECT_THAT(box.sh("tourney log r.h5 uniform10-1-1 dp").out, HasSubstr("bound 2801705"));
  EXPECT_EQ(box.show("r.h5", "selection").back()["learner"], "auto");
  EXPECT_THAT(box.sh("tourney generate uniform --size 12; tourney solve *.tsp --selector r.h5").out,
              HasSubstr("(verified)"));
  box.sh("tourney learn r.h5 --learner linear");
  EXPECT_EQ(box.outcomes("r.h5"), outcomes);
}

}  // namespace
}  // namespace tourney::testing
