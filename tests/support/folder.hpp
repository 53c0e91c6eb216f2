#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/text/input_error.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A temporary folder, with a space and an accent in its path.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return path_ / name;
  }
  /// Makes folders on the way. A text that starts with "#!" becomes executable.
  std::filesystem::path write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Four cities on a 3 × 4 rectangle, whose best tour is 14 long.
inline constexpr std::string_view rectangle =
    "NAME: rectangle\nTYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
    "1 0 0\n2 3 0\n3 3 4\n4 0 4\nEOF\n";

/// Minimise x² − 3x − 2y + 100 with x² + y² ≤ 10.5, both in [0, 5] and y integer: 91.82576.
inline constexpr std::string_view small_nl =
    "g3 1 1 0\n 2 1 1 0 0\n 1 1\n 0 0\n 2 2 2\n 0 0 0 1\n 0 0 1 0 0\n 2 2\n 0 0\n 0 0 0 0 0\n"
    "C0\no0\no5\nv0\nn2\no5\nv1\nn2\nO0 0\no0\no5\nv0\nn2\nn100\nr\n1 10.5\nb\n0 0 5\n0 0 5\n"
    "k1\n1\nJ0 2\n0 0\n1 0\nG0 2\n0 -3\n1 -2\n";

}  // namespace tourney::testing
