#include <fmt/format.h>

#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

TEST(Includes, ThatGoAgainstTheLinksFailTheBuild) {
  const Sandbox box;
  box.write("CMakeLists.txt", fmt::format(R"(cmake_minimum_required(VERSION 3.25)
project(layers LANGUAGES CXX)
include([[{0}/cmake/libraries.cmake]])
tourney_library(tourney_low FILES low/*)
tourney_library(tourney_high FILES high/* LINKS tourney_low)
add_custom_target(program ALL)
tourney_check_includes(program))",
                                          source_folder().string()));
  box.write("high/high.hpp", "#include \"low/low.hpp\"\n");
  box.write("low/low.hpp", "#include <vector>\n");
  box.sh("cmake -B build -G Ninja; cmake --build build");
  for (const char* wrong : {R"("high/high.hpp")", "<high/high.hpp>", R"("../high/high.hpp")"}) {
    box.write("low/low.hpp", fmt::format("#include {}\n", wrong));
    const Ended ended = box.run({"cmake", "--build", "build"});
    EXPECT_NE(ended.status, 0) << wrong;
    EXPECT_THAT(ended.out, HasSubstr("high/high.hpp"));
  }
}

}  // namespace
}  // namespace tourney::testing
