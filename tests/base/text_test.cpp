#include <zlib.h>

#include <map>
#include <sstream>

#include "base/tables/print.hpp"
#include "base/text/input_file.hpp"
#include "base/values/units.hpp"
#include "results/record/references.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

TEST(Units, ReadDurationsAsPeopleWriteThem) {
  for (const auto& [text, seconds] : std::map<std::string, double>{{"90", 90},
                                                                   {"1.5h", 5400},
                                                                   {"1h 30m", 5400},
                                                                   {"1H30M", 5400},
                                                                   {"500ms", 0.5},
                                                                   {"2 min", 120},
                                                                   {"01:30:00", 5400},
                                                                   {"1e2", 100},
                                                                   {"2d", 172800}}) {
    EXPECT_EQ(parse_duration(text), Seconds(seconds)) << text;
  }
  for (const char* text :
       {"", "0", "-5", "1:30", "1h30", "ten", "1,5", "inf", "nan", "1e30", "5 parsecs"}) {
    EXPECT_FALSE(parse_duration(text)) << text;
  }
}

TEST(Units, ReadSizesInPowersOf1024) {
  EXPECT_EQ(parse_bytes("4G"), Bytes{std::int64_t{4} << 30});
  EXPECT_EQ(parse_bytes("512 mb"), Bytes{512 << 20});
  EXPECT_EQ(parse_bytes("1.5GiB"), Bytes{1536 << 20});
  EXPECT_FALSE(parse_bytes("4 lots"));
  EXPECT_FALSE(parse_bytes("1e30T"));
}

TEST(InputFile, UnpacksGzipAndDropsAByteOrderMark) {
  const Folder folder;
  const std::string text = "\xEF\xBB\xBF" + std::string(200'000, 'x');
  gzFile packed = gzopen((folder / "a.gz").c_str(), "wb");
  gzwrite(packed, text.data(), static_cast<unsigned>(text.size()));
  gzclose(packed);
  EXPECT_EQ(read_file(folder / "a.gz"), text.substr(3));
  EXPECT_THAT(refusal([&] { read_file(folder / "a.gz", 1000); }),
              HasSubstr("larger than the limit"));
  const auto cut = folder.write("cut.gz", folder.read("a.gz").substr(0, 100));
  EXPECT_THAT(refusal([&] { read_file(cut); }), HasSubstr("cut.gz: the gzip data is truncated"));
  EXPECT_THAT(refusal([&] { read_file(folder / "none"); }), HasSubstr("No such file"));
}

References references_from(std::string_view text) {
  const Folder folder;
  References references;
  references.read(folder.write("values", text));
  return references;
}

TEST(References, ReadSoluFiles) {
  const References read =
      references_from("=opt= a 1.5\r\n\r\n=BEST=\tb 7\r\n=bestdual= b 6\r\n=inf= c\r\n=unkn= d");
  EXPECT_EQ(read.find("A").objective, 1.5);
  EXPECT_EQ(read.find("a").dual_bound, 1.5);
  EXPECT_EQ(read.find("b").objective, 7);
  EXPECT_EQ(read.find("b").dual_bound, 6);
  EXPECT_TRUE(read.find("c").infeasible);
  EXPECT_FALSE(is_known(read.find("d")));
}

TEST(References, ReadListsWithTitlesRemarksAndRanges) {
  const References read =
      references_from("Best tours\nName: length\na : 2579\nb:186 (CEIL_2D)\nc : [10,12]\n");
  EXPECT_EQ(read.find("a").dual_bound, 2579);
  EXPECT_EQ(read.find("b").objective, 186);
  EXPECT_EQ(read.find("c").dual_bound, 10);
  EXPECT_EQ(read.find("c").objective, 12);
}

TEST(References, RefuseWhatCouldBeMisread) {
  EXPECT_THAT(refusal([] { references_from("a : 1,234\n"); }),
              HasSubstr("values:1: '1,234' is not one number"));
  EXPECT_THAT(refusal([] { references_from("a : 1 234\n"); }), HasSubstr("not one number"));
  EXPECT_THAT(refusal([] { references_from("a : 1\na : 2\n"); }),
              HasSubstr("values:2: an earlier line"));
  EXPECT_THAT(refusal([] { references_from("=otp= a 1\n"); }), HasSubstr("did you mean '=opt='"));
  EXPECT_THAT(refusal([] { references_from("a 1\n"); }), HasSubstr("expected '=opt= name value'"));
  EXPECT_THAT(refusal([] { references_from(""); }), HasSubstr("no reference values"));
}

TEST(References, ReadThePublishedFiles) {
  NEEDS_SHARED_DATA();
  References read;
  read.read(shared_data("tsplib/solutions"));
  read.read(shared_data("minlplib/minlplib.solu"));
  EXPECT_EQ(read.find("dsj1000").objective, 18660188);
  EXPECT_EQ(read.find("4stufen").dual_bound, 109309.63);
}

TEST(Tables, KeepTextAsTextAndEveryDigit) {
  const Table table{{{"name", "", TextCells{"=1+1", "a,\"b\"", "\x1b[2J"}},
                     {"value", "", RealCells{0.1 + 0.2, -infinity, missing}}}};
  const auto printed = [&](TableFormat format) {
    std::ostringstream out;
    print_table(out, table, format);
    return out.str();
  };
  EXPECT_EQ(printed(TableFormat::csv),
            "name,value\n\"'=1+1\",0.30000000000000004\n\"a,\"\"b\"\"\",-inf\n\x1b[2J,\n");
  EXPECT_THAT(printed(TableFormat::json), HasSubstr(R"({"name": "a,\"b\"", "value": null})"));
  EXPECT_THAT(printed(TableFormat::table), Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace tourney::testing
