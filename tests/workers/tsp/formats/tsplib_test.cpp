#include <map>
#include <tuple>

#include "workers/tsp/formats/tsplib.hpp"

#include <fmt/format.h>

#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"
#include "workers/tsp/model/tours.hpp"

namespace tourney::workers::tsp {
namespace {

using namespace tourney::testing;

std::vector<Distance> distances_in(std::string_view text) {
  const Cities cities = parse_tsplib("x.tsp", text);
  std::vector<Distance> all;
  for (City from = 0; from < cities.size(); ++from) {
    for (City to = from + 1; to < cities.size(); ++to) all.push_back(cities.distance(from, to));
  }
  return all;
}

std::string tsp_refusal(const std::string& text) {
  return refusal([&] { parse_tsplib("x.tsp", text); });
}

TEST(Tsplib, MeasuresEveryPublishedTourAtItsOptimum) {
  NEEDS_SHARED_DATA();
  std::map<std::string, double> optima;
  for (const CsvRow& row : read_plain_csv(shared_data("tsplib/expected.csv"))) {
    optima[row.at("instance")] = std::stod(row.at("optimum"));
  }
  const auto files = shared_files("tsplib/tours");
  EXPECT_EQ(files.size(), 33);
  for (const auto& file : files) {
    const std::string name = file.stem().stem();
    std::vector<double> tour = parse_tour(file, read_text(file));
    const Check check = verify_tour(
        parse_tsplib(name, read_text(shared_data("tsplib/tsp/" + name + ".tsp"))), tour);
    EXPECT_EQ(check.objective, optima.at(name)) << name << ": " << check.reason;
  }
}

TEST(Tsplib, ComputesEveryDistanceType) {
  for (const auto& [type, second, distance] :
       std::vector<std::tuple<std::string, std::string, int>>{{"EUC_2D", "1.5 2", 3},
                                                              {"EUC_3D", "2 3 6", 7},
                                                              {"CEIL_2D", "1 1", 2},
                                                              {"MAN_2D", "1.3 -2.3", 4},
                                                              {"MAN_3D", "1 2 3.4", 6},
                                                              {"MAX_2D", "1 -2.5", 3},
                                                              {"MAX_3D", "1 2 7.4", 7},
                                                              {"ATT", "10 0", 4},
                                                              {"CEIL_3D", "1 1 2", 3},
                                                              {"FLOOR_2D", "2 2", 2},
                                                              {"FLOOR_3D", "1 2 3", 3},
                                                              {"EXACT_2D", "1 1", 1414},
                                                              {"EXACT_3D", "1 1 1", 1732},
                                                              {"GEOM", "0 1.5", 166986},
                                                              {"GEO", "0 1.30", 167},
                                                              {"XRAY1", "350 2 3", 1000},
                                                              {"XRAY2", "350 2 3", 800}}) {
    const std::string origin = split_words(second).size() == 2 ? "0 0" : "0 0 0";
    EXPECT_THAT(distances_in(fmt::format(
                    "DIMENSION: 2\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n1 {}\n2 {}\n", type,
                    origin, second)),
                ElementsAre(distance))
        << type;
  }
}

TEST(Tsplib, ReadsEveryMatrixLayout) {
  for (const auto& [layout, weights] :
       std::map<std::string, std::string>{{"FULL_MATRIX", "9e9 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0"},
                                          {"UPPER_ROW", "1 2 3 4 5 6"},
                                          {"LOWER_ROW", "1 2 4 3 5 6"},
                                          {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
                                          {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
                                          {"UPPER_COL", "1 2 4 3 5 6"},
                                          {"LOWER_COL", "1 2 3 4 5 6"},
                                          {"UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"},
                                          {"LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"}}) {
    EXPECT_THAT(
        distances_in(fmt::format("DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
                                 "{}\nEDGE_WEIGHT_SECTION\n{}\n",
                                 layout, weights)),
        ElementsAre(1, 2, 3, 4, 5, 6))
        << layout;
  }
}

TEST(Tsplib, ReadsFilesAsPeopleSaveThem) {
  const std::string clean(rectangle);
  for (const std::string& text :
       {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, " ", "\t"),
        replaced(clean, ": ", " : "), replaced(clean, ": ", ":"),
        replaced(clean, "SECTION", "SECTION:"), replaced(clean, "SECTION", "SECTION : "),
        lower_case(clean), replaced(clean, "\nEOF\n", ""), replaced(clean, "\n", "  \n\n"),
        "My four cities\n\n" + clean, "2026 survey: four cities\n" + clean,
        replaced(clean, "2 3 0\n3 3 4", "3 3.0 4e0\n2, 3, 0"), clean + "trailing words",
        replaced(clean, "TYPE: TSP", "BEST_KNOWN: 14")}) {
    EXPECT_THAT(distances_in(text), ElementsAre(3, 5, 4, 4, 5, 3)) << text;
  }
}

TEST(Tsplib, SaysWhereAndWhyAFileIsBad) {
  const std::string clean(rectangle);
  EXPECT_THAT(tsp_refusal(replaced(clean, "N: 4", "N: 5")),
              HasSubstr("x.tsp:9: DIMENSION is 5, but NODE_COORD_SECTION has 4"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "N: 4", "N: 3")), HasSubstr("x.tsp:9: DIMENSION is 3"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "N: 4", "N: 99999999999")),
              HasSubstr("x.tsp:3: DIMENSION must be"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "3 3 4", "2 3 4")),
              HasSubstr("x.tsp:8: city 2 is listed twice"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "3 3 4", "3 3,5 4")), HasSubstr("use a decimal point"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "3 3 4", "3 nan 4")),
              HasSubstr("x.tsp:8: 'nan' is not a number"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "3 3 4", "3 1e300 4")), HasSubstr("must fit 32 bits"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "EUC_2D", "EUC2D")), HasSubstr("did you mean 'EUC_2D'"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "DIMENSION", "DIMENSON")),
              HasSubstr("did you mean 'DIMENSION'"));
  EXPECT_THAT(tsp_refusal(replaced(clean, "TYPE: TSP", "TYPE: CVRP")),
              HasSubstr("only TSP and ATSP"));
  EXPECT_THAT(tsp_refusal("DIMENSION: 9000000\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
                          "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n1 2"),
              HasSubstr("x.tsp:5: DIMENSION 9000000 needs"));
  for (std::size_t size = 0; size < clean.find("4\nEOF"); ++size) {
    EXPECT_THAT(tsp_refusal(clean.substr(0, size)), HasSubstr("x.tsp:")) << size;
  }
}

TEST(Tours, MustVisitEveryCityOnceAndUseEveryFixedEdge) {
  const Cities cities = parse_tsplib(
      "x.tsp", replaced(std::string(rectangle), "EOF", "FIXED_EDGES_SECTION\n1 3\n-1\nEOF"));
  const auto reason = [&](std::vector<double> tour) { return verify_tour(cities, tour).reason; };
  EXPECT_EQ(reason({3, 2, 4, 1}), "");
  EXPECT_EQ(reason({1, 2, 4, 3, 1}), "");
  EXPECT_THAT(reason({1, 2, 3, 4}), HasSubstr("lacks the fixed edge 1 3"));
  EXPECT_THAT(reason({1, 3, 2}), HasSubstr("skips city 4"));
  EXPECT_THAT(reason({1, 3, 2, 2}), HasSubstr("city 2 twice"));
  EXPECT_THAT(reason({0, 2, 1, 3}), HasSubstr("has city 0"));
  EXPECT_THAT(reason({1, 3, 2, 3.5}), HasSubstr("has city 3.5"));
}

}  // namespace
}  // namespace tourney::workers::tsp
