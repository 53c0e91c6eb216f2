#include <cmath>
#include <map>
#include <set>

#include "base/text/input_file.hpp"
#include "base/values/random.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/workers/minlp/model_values.hpp"
#include "workers/minlp/features.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/formats/model_file.hpp"
#include "workers/minlp/formats/nl_reader.hpp"
#include "workers/minlp/formats/nl_writer.hpp"
#include "workers/minlp/formats/osil_reader.hpp"

namespace tourney::workers::minlp {
namespace {

using namespace tourney::testing;

/// Each value depends on its variable's bounds alone, as twins order their variables differently.
std::vector<double> point_by_bounds(const Model& model, double along) {
  std::vector<double> point;
  for (const Variable& variable : model.variables) {
    const double low = std::max(variable.lower, std::min(0.0, variable.upper - 1));
    point.push_back(std::lerp(low, std::min(variable.upper, low + 2), along));
  }
  return point;
}

TEST(MinlpTwins, HaveTheValuesOfTheirNlFile) {
  NEEDS_SHARED_DATA();
  int compared = 0;
  for (const char* folder : {"minlplib/osil", "minlplib/mod"}) {
    for (const auto& file : shared_files(folder)) {
      const Model model = read_model(file);
      const Model twin = read_model(shared_data("minlplib/nl/" + file.stem().string() + ".nl"));
      EXPECT_EQ(model.sense, twin.sense) << file;
      for (const double along : {0.3, 0.85}) {
        EXPECT_PRED3(nearly_equal, profile_at(model, point_by_bounds(model, along)),
                     profile_at(twin, point_by_bounds(twin, along)), 1e-7)
            << file;
      }
      ++compared;
    }
  }
  EXPECT_EQ(compared, 84 + 186);
}

TEST(MinlpTwins, InOsilHaveMinlplibsFeatures) {
  NEEDS_SHARED_DATA();
  std::map<std::string, CsvRow> published;
  for (const CsvRow& row : read_plain_csv(shared_data("minlplib/instancedata.csv"), ';')) {
    published[row.at("name")] = row;
  }
  const std::vector<std::string> names = feature_names();
  std::set<std::string> other_coefficients;
  for (const auto& file : shared_files("minlplib/osil")) {
    const std::vector<double> values = features(read_model(file));
    for (std::size_t index = 0; index < names.size(); ++index) {
      const std::string& expected = published.at(file.stem()).at(names[index]);
      if (expected.empty()
              ? std::isnan(values[index])
              : std::abs(values[index] - std::stod(expected)) <= 1e-6 * values[index]) {
        continue;
      }
      EXPECT_THAT(names[index], ::testing::EndsWith("coef")) << file;
      other_coefficients.insert(file.stem());
    }
  }
  // These files have their quadratics multiplied out, so the published coefficients are not in
  // them.
  EXPECT_THAT(other_coefficients,
              ElementsAre("du-opt5", "ex2_1_6", "ex2_1_7", "ex3_1_3", "ex4", "ex8_4_7", "ex9_2_5",
                          "kall_congruentcircles_c41", "nvs02", "nvs03"));
}

TEST(MinlpTwins, AreRefusedOrConvertedWhenDamaged) {
  NEEDS_SHARED_DATA();
  Random random(1);
  for (const std::string name : {"osil/synthes1.osil", "mod/synthes1.mod"}) {
    const std::string whole = read_file(shared_data("minlplib/" + name));
    int accepted = 0;
    for (int round = 0; round < 5'000; ++round) {
      std::string text = whole;
      for (int edit = 0; edit <= round % 3; ++edit) {
        const std::string piece = whole.substr(random.below(whole.size()), random.below(4));
        const std::size_t position = random.below(text.size());
        text.replace(position, random.below(4), piece);
      }
      Model model;
      const std::string verdict =
          refusal([&] { model = (name.ends_with("mod") ? parse_mod : parse_osil)("x", text); });
      if (verdict != "accepted") {
        ASSERT_THAT(verdict, ::testing::ContainsRegex("^x:[0-9]+: ")) << text;
      } else if (model.unexpressed.empty()) {
        ASSERT_EQ(parse_nl("x.nl", write_nl(model)).constraints.size(), model.constraints.size());
        ++accepted;
      }
    }
    EXPECT_GT(accepted, 100) << name;
    EXPECT_LT(accepted, 4'000) << name;
  }
}

}  // namespace
}  // namespace tourney::workers::minlp
