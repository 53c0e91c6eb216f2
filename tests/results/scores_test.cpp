#include "results/analysis/scores.hpp"

#include "results/analysis/standings.hpp"
#include "tests/results/made_results.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

RunMetrics metrics_of(const results::Run& run, KpiForm form, const History& history = {}) {
  return measure(run, {run.status}, history, 100, made_results({}).settings.limits, form);
}

results::Run taking(results::Run run, double seconds) {
  run.time = Seconds(seconds);
  return run;
}

TEST(Kpi, ProvenChargesAnUnsolvedRunTheWholeLimit) {
  EXPECT_EQ(metrics_of(made_run("s", Status::optimal, 100, 99.999), KpiForm::proven).kpi, 2);
  EXPECT_DOUBLE_EQ(metrics_of(made_run("s", Status::feasible, 100, 50), KpiForm::proven).kpi,
                   11 * (1 + 50 / 100.001));
  EXPECT_EQ(metrics_of(made_run("s", Status::feasible, 100, 50), KpiForm::proven).par10,
            Seconds(100));
  EXPECT_EQ(metrics_of(made_run("s", Status::timeout, 100, missing), KpiForm::proven).kpi,
            infinity);
  for (const Status status : {Status::failed, Status::unsupported, Status::wrong}) {
    EXPECT_EQ(metrics_of(made_run("s", status, 100, 100), KpiForm::proven).kpi, infinity);
    EXPECT_EQ(metrics_of(made_run("s", status, 100, 100), KpiForm::primal).kpi, infinity);
  }
}

TEST(Kpi, PrimalTakesTheTimeAtWhichTheTargetWasFirstMet) {
  const History history{{Seconds(1), {-infinity, 200}},
                        {Seconds(3), {-infinity, 100.9}},
                        {Seconds(5), {-infinity, 100.5}}};
  const RunMetrics metrics = metrics_of(taking(made_run("s", Status::feasible, 100.5, missing), 8),
                                        KpiForm::primal, history);
  EXPECT_EQ(metrics.par10, Seconds(100)) << "reaching the target is not solving";
  EXPECT_DOUBLE_EQ(metrics.kpi, 4 * (1 + 0.5 / 100.001));
  EXPECT_NEAR(metrics.primal_integral.count(), 1 + 2 * 0.5 + 2 * 0.9 / 100.9 + 5 * 0.5 / 100.5,
              1e-12);
  EXPECT_DOUBLE_EQ(metrics_of(made_run("s", Status::feasible, 110, missing), KpiForm::primal).kpi,
                   11 * (1 + 10 / 100.001));
}

TEST(PrimalIntegral, TakesRoundingAtAnOptimumOfZeroForNoGap) {
  const auto run = made_run("s", Status::optimal, 1e-12, 0);
  const RunMetrics metrics =
      measure(run, {run.status}, {}, 0, {.time = Seconds(10), .memory = {}}, KpiForm::proven);
  EXPECT_NEAR(metrics.primal_integral.count(), 1, 1e-6);
}

TEST(Kpi, GivesNoCreditForAnIncumbentThatWasNeverDelivered) {
  const History boast{{Seconds(0.1), {-infinity, 100}}};
  EXPECT_FALSE(
      metrics_of(made_run("s", Status::feasible, 150, missing, true), KpiForm::primal, boast)
          .on_target);
}

TEST(Kpi, ScoresALateRunWithTheBoundsItHadAtTheLimit) {
  const results::Run late = taking(made_run("s", Status::timeout, 100, 100), 11);
  const History history{{Seconds(9), {50, 100}}, {Seconds(11), {100, 100}}};
  EXPECT_DOUBLE_EQ(metrics_of(late, KpiForm::proven, history).kpi, 11 * (1 + 50 / 100.001));
  EXPECT_EQ(metrics_of(late, KpiForm::proven).kpi, 11);
  EXPECT_FALSE(metrics_of(late, KpiForm::proven).solved);
}

TEST(Kpi, RescoresFromTheHistoryAtAShorterLimitOrLooserGap) {
  const results::Run run = taking(made_run("s", Status::optimal, 100, 100), 8);
  const History history{
      {Seconds(1), {50, 100}}, {Seconds(4), {99.5, 100}}, {Seconds(8), {100, 100}}};
  const auto at = [&](const Rescoring& rescoring, const History& known) {
    return measure(run, {run.status}, known, 100, made_results({}).settings.limits, KpiForm::proven,
                   rescoring);
  };
  EXPECT_DOUBLE_EQ(at({Seconds(2), 0}, history).kpi, 3 * (1 + 50 / 100.001));
  EXPECT_EQ(at({Seconds(2), 0}, history).par10, Seconds(20));
  EXPECT_EQ(at({Seconds(0), 0.01}, history).kpi, 5);
  EXPECT_EQ(at({Seconds(5), 0.01}, history).kpi, 5);
  EXPECT_EQ(at({Seconds(9), 0}, history).kpi, 9);
  EXPECT_EQ(at({Seconds(2), 0}, {}).kpi, infinity) << "what it had at 2 s is not known";
}

TEST(Scores, AverageSeedsAndLeaveOutWhatCannotBeCompared) {
  std::vector<results::Run> runs;
  const auto add = [&](const char* instance, const char* solver, int seed, Status status,
                       double seconds) {
    runs.push_back(taking(made_run(solver, status, 5, 5, true), seconds));
    runs.back().instance = instance;
    runs.back().seed = seed;
  };
  add("a", "s", 1, Status::optimal, 1);
  add("a", "t", 1, Status::optimal, 3);
  add("a", "s", 2, Status::failed, 1);
  add("a", "t", 2, Status::optimal, 3);
  add("hopeless", "s", 1, Status::failed, 1);
  add("hopeless", "t", 1, Status::failed, 1);
  add("half", "s", 1, Status::optimal, 1);
  const Results results = made_results(runs);
  const Scores scores = score(results, audit(results));
  EXPECT_THAT(scores.incomplete, ElementsAre("half"));
  const std::vector<Standing> table = standings(results, audit(results), scores);
  EXPECT_EQ(table[0].mean_score, 0.5);
  EXPECT_EQ(table[1].mean_score, 0.75);
  EXPECT_EQ(table[1].contribution, 0.25);
  EXPECT_EQ(table[1].par10, Seconds((3 + 100) / 2.0));
  EXPECT_EQ(table[1].solved, 2);
}

TEST(Scores, KeepARefutedRunsInstanceUnlessToldToDropIt) {
  Results results = made_results(
      {made_run("s", Status::optimal, 5, 5, true), made_run("liar", Status::optimal, 9, 9)});
  const std::vector<Standing> table =
      standings(results, audit(results), score(results, audit(results)));
  EXPECT_EQ(table[0].mean_score, 1);
  EXPECT_EQ(table[1].mean_score, 0);
  EXPECT_DOUBLE_EQ(table[1].geomean_score, 1e-3);
  EXPECT_EQ(table[1].floored, 1);
  results.settings.drop_contradicted = true;
  EXPECT_THAT(score(results, audit(results)).disputed, ElementsAre("a"));
}

TEST(Scores, ArePrimalUnlessEverySolverProves) {
  Results results =
      made_results({made_run("s", Status::optimal, 5, 5), made_run("t", Status::optimal, 5, 5)});
  EXPECT_EQ(kpi_form(results), KpiForm::proven);
  results.solvers[1].proves = false;
  EXPECT_EQ(kpi_form(results), KpiForm::primal);
}

/// The mean scores of the solvers.
std::vector<double> scores_of(const Results& results) {
  const Audit audited = audit(results);
  std::vector<double> means;
  for (const Standing& standing : standings(results, audited, score(results, audited)))
    means.push_back(standing.mean_score);
  return means;
}

TEST(Scores, GiveNoCreditForAValueWithoutASolutionUnlessItIsTakenAtItsWord) {
  for (const Status status :
       {Status::optimal, Status::feasible, Status::timeout, Status::memout, Status::capped}) {
    Results results = made_results({taking(made_run("echo", status, 5, 5), 0),
                                    made_run("honest", Status::optimal, 5, 5, true)});
    for (const char* form : {"proven", "primal"}) {
      results.settings.kpi = form;
      EXPECT_THAT(scores_of(results), ElementsAre(0, 1)) << name_of(status);
    }
    results.solvers[0].verify = false;
    EXPECT_THAT(scores_of(results), ElementsAre(1, 0.5)) << name_of(status);
  }
}

TEST(Scores, CountASolutionHandedOverSoonAfterTheLimitAndNoLaterOne) {
  // The limit is 10 s, so it is told to stop at 10.25 s and has until 10.75 s.
  const auto score_when = [](double handed_over) {
    results::Run silent = taking(made_run("silent", Status::timeout, 100, missing, true), 13);
    silent.solution_time = Seconds(handed_over);
    Results results =
        made_results({silent, made_run("punctual", Status::feasible, 110, missing, true)});
    results.settings.kpi = "primal";
    EXPECT_EQ(audit(results).instances[0].best, 100) << "its point is kept either way";
    return scores_of(results)[0];
  };
  EXPECT_EQ(score_when(3), 1);
  EXPECT_EQ(score_when(10.7), 1);
  EXPECT_EQ(score_when(10.8), 0);
}

TEST(Kpi, ScoresAnOverdueRunWithWhatItPrintedByTheLimit) {
  const results::Run run = taking(made_run("s", Status::timeout, 100, 100, true), 13);
  const History history{{Seconds(9), {50, 150}}, {Seconds(13), {100, 100}}};
  const Limits limits = made_results({}).settings.limits;
  EXPECT_DOUBLE_EQ(
      measure(run, {.status = run.status, .overdue = true}, history, 100, limits, KpiForm::primal)
          .kpi,
      11 * (1 + 50 / 100.001));
  EXPECT_DOUBLE_EQ(measure(run, {run.status}, history, 100, limits, KpiForm::proven).kpi,
                   11 * (1 + 50 / 100.001));
}

TEST(Scores, KeepAnExactOptimumOfZeroOnTargetBesideAPointJustPastIt) {
  results::Run loose = made_run("loose", Status::feasible, -5e-5, missing, true);
  loose.violation = 1e-8;
  Results results = made_results({loose, made_run("exact", Status::optimal, 0, 0, true)});
  results.settings.kpi = "primal";
  EXPECT_THAT(scores_of(results), ElementsAre(1, 1));
}

TEST(Standings, ChargeTheLimitForDecliningAndTakeTheMedianCertifiedGap) {
  std::vector<results::Run> runs;
  for (const double objective : {101.0, 102.0, 1e9}) {
    runs.push_back(made_run("worker", Status::feasible, objective, missing, true));
    runs.push_back(taking(made_run("shirker", Status::unsupported, missing, missing), 0));
    runs.back().instance = runs[runs.size() - 2].instance = std::to_string(objective);
  }
  const Results results = made_results(runs, {100, 100});
  const std::vector<Standing> table =
      standings(results, audit(results), score(results, audit(results)));
  EXPECT_EQ(table[0].mean_time, Seconds(1));
  EXPECT_EQ(table[1].mean_time, Seconds(10));
  EXPECT_DOUBLE_EQ(table[0].certified_gap, 2 / 102.001);
}

}  // namespace
}  // namespace tourney::testing
