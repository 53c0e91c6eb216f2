#include "results/store/store.hpp"

#include "results/record/encoding.hpp"
#include "results/store/hdf5.hpp"
#include "tests/results/made_results.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

/// A store with one instance and solver and ten seeds, and an open journal.
class StoreTest : public ::testing::Test {
 protected:
  StoreTest() {
    results.runs.clear();
    results.settings.seeds = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    store.commit(results);
    journal = &store.open_journal(results);
  }

  FinishedRun append(int seed) {
    FinishedRun finished{made_run("s", Status::feasible, seed + 0.1, missing, true),
                         {std::string("log \0\xff", 6) + std::string(seed * 30'000UL, 'x'),
                          {1.5, 1.0 * seed},
                          {{Seconds(0.5), {-infinity, 1.0 * seed}}}}};
    finished.run.seed = seed;
    finished.run.note = "né";
    finished.run.provenance = results.provenance(0, 0);
    results.runs.push_back(journal->append(finished));
    return finished;
  }

  static std::string whole(const Results& from, const StoredRun& run) {
    return pack(FinishedRun{run, from.detail(run)});
  }

  Folder folder;
  Store store{folder / "r.h5"};
  Results results = made_results({made_run("s", Status::failed, missing, missing)});
  Journal* journal = nullptr;
};

TEST_F(StoreTest, GivesBackEveryRunFromTheJournalTheSnapshotOrBoth) {
  std::vector<std::string> written;
  const auto expect_all = [&] {
    const Results loaded = load_results(store.file());
    ASSERT_EQ(loaded.runs.size(), written.size());
    for (std::size_t index = 0; index < written.size(); ++index) {
      EXPECT_TRUE(whole(loaded, loaded.runs[index]) == written[index]);
    }
  };
  for (int seed = 1; seed <= 6; ++seed) {
    written.push_back(pack(append(seed)));
    results.arrange();
    if (seed == 3) store.snapshot(results, {});
    expect_all();
  }
  store.commit(results);
  EXPECT_FALSE(std::filesystem::exists(folder / "r.h5.journal"));
  expect_all();
  EXPECT_TRUE(whole(results, results.runs[4]) == written[4]);
}

TEST_F(StoreTest, LosesOnlyTheRecordThatIsTornOrDamaged) {
  for (int seed = 1; seed <= 3; ++seed) append(seed);
  const std::string intact = folder.read("r.h5.journal");
  for (const std::size_t lost : {1, 20, 90'000}) {
    folder.write("r.h5.journal", intact.substr(0, intact.size() - lost));
    EXPECT_EQ(load_results(store.file()).runs.size(), 2);
  }
  for (const std::size_t place : {0, 9, 15, 20, 500}) {
    std::string damaged = intact;
    damaged[place] ^= 0x55;
    folder.write("r.h5.journal", damaged);
    EXPECT_EQ(load_results(store.file()).runs.size(), 2) << place;
  }
}

TEST_F(StoreTest, KeepsOutdatedRunsAndBringsThemBack) {
  const std::string written = pack(append(2));
  results.settings.limits_digest = 7;
  store.commit(results);
  Results loaded = store.load();
  EXPECT_THAT(loaded.runs, IsEmpty());
  loaded.settings.limits_digest = 0;
  loaded.arrange();
  ASSERT_EQ(loaded.runs.size(), 1);
  EXPECT_TRUE(whole(loaded, loaded.runs[0]) == written);
}

TEST_F(StoreTest, ChangesNothingWhenASnapshotIsCancelled) {
  append(1);
  const std::string before = folder.read("r.h5");
  EXPECT_FALSE(store.commit(results, [] { return true; }));
  EXPECT_TRUE(folder.read("r.h5") == before);
  EXPECT_EQ(load_results(store.file()).runs.size(), 1);
}

TEST_F(StoreTest, RefusesASecondWriterUnderAnyName) {
  std::filesystem::create_symlink(folder / "r.h5", folder / "link.h5");
  EXPECT_TRUE(ResultsLock::is_held(folder / "link.h5"));
  EXPECT_THAT(refusal([&] { const Store second(folder / "link.h5"); }),
              HasSubstr("already running"));
}

// Were this to change, every stored run would be outdated.
TEST(Digest, IsXxh3OfLittleEndianFields) {
  EXPECT_EQ(Hasher().digest(), 0x2D06800538D394C2);
  EXPECT_EQ(Hasher().text("a").real(1).digest(),
            Hasher().stream({"\1\0\0\0\0\0\0\0a\0\0\0\0\0\0\xF0\x3F", 17}).digest());
}

TEST(Store, RefusesFilesThatAreNotOursOrAreNewer) {
  const Folder folder;
  EXPECT_THAT(refusal([&] { load_results(folder.write("text.h5", "hello")); }),
              HasSubstr("not a results file"));
  hdf5::File::create(folder / "new.h5").set_attribute("format_version", 99);
  EXPECT_THAT(refusal([&] { load_results(folder / "new.h5"); }), HasSubstr("format version 99"));
}

}  // namespace
}  // namespace tourney::testing
