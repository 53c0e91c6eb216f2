#include "results/record/judgement.hpp"

#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

/// A global solver that ended after a second with these claims.
Evidence claiming(double objective, double dual_bound, ClaimedStatus word = ClaimedStatus::none) {
  Evidence evidence;
  evidence.proves = true;
  evidence.time = Seconds(1);
  evidence.claims = {word, "", objective, dual_bound};
  return evidence;
}

Evidence with_point(Evidence evidence, double measured,
                    Check::Outcome outcome = Check::Outcome::verified) {
  evidence.check = {outcome, measured, "why", 0};
  return evidence;
}

results::Run judged(const Evidence& evidence) {
  Limits limits;
  limits.time = Seconds(10);
  results::Run run;
  judge(evidence, limits, {}, run);
  return run;
}

TEST(Judgement, DecidesSolvedFromTheBoundsWithATenthOfSlack) {
  EXPECT_EQ(judged(claiming(100, 100 - 0.0109)).status, Status::optimal);
  EXPECT_EQ(judged(claiming(100, 100 - 0.0111)).status, Status::feasible);
  EXPECT_EQ(judged(claiming(0, -1.09e-6)).status, Status::optimal);
  EXPECT_EQ(judged(claiming(0, -1.11e-6)).status, Status::feasible);
  EXPECT_FALSE(judged(claiming(100, 100)).verified);
  EXPECT_EQ(judged(claiming(missing, missing)).status, Status::failed);
}

TEST(Judgement, SwapsTheBoundsWhenMaximising) {
  Evidence evidence = claiming(5, 8);
  evidence.sense = Sense::maximise;
  EXPECT_EQ(judged(evidence).bounds, (Bounds{5, 8}));
  EXPECT_DOUBLE_EQ(judged(evidence).bounds.relative_gap(Sense::maximise), 3 / 5.001);
}

TEST(Judgement, GivesALateResultNoSolvedButKeepsItsBoundsAndTime) {
  Evidence evidence = claiming(7, 7);
  evidence.time = Seconds(10.01);
  EXPECT_EQ(judged(evidence).status, Status::timeout);
  EXPECT_EQ(judged(evidence).bounds, (Bounds{7, 7}));
  EXPECT_EQ(judged(evidence).time, Seconds(10.01));
  evidence.claims = {ClaimedStatus::infeasible, ""};
  EXPECT_EQ(judged(evidence).status, Status::timeout);
}

TEST(Judgement, UsesTheRecomputedObjectiveWithoutUndoingAClosedGap) {
  const results::Run run = judged(with_point(claiming(0, 0), 5e-6));
  EXPECT_EQ(run.status, Status::optimal);
  EXPECT_EQ(run.objective(), 5e-6);
  EXPECT_EQ(judged(with_point(claiming(0, 0), 5e-5)).status, Status::feasible);
}

TEST(Judgement, RefutesAMisreportedPointButNotAModestOne) {
  EXPECT_EQ(judged(with_point(claiming(90, 80), 100)).status, Status::wrong);
  EXPECT_EQ(judged(with_point(claiming(110, 80), 100)).status, Status::feasible);
}

TEST(Judgement, RefutesAnInfeasiblePointOnlyIfItWasCalledFeasible) {
  Evidence evidence = with_point(claiming(5, 1), missing, Check::Outcome::violated);
  EXPECT_EQ(judged(evidence).status, Status::wrong);
  EXPECT_EQ(judged(evidence).objective(), infinity);
  evidence.called_feasible = false;
  EXPECT_EQ(judged(evidence).status, Status::failed);
  EXPECT_EQ(judged(evidence).bounds, (Bounds{1, infinity}));
}

TEST(Judgement, ClosesBoundsThatBarelyCrossAndRefutesTheRest) {
  EXPECT_EQ(judged(claiming(100, 100.009)).bounds, (Bounds{100, 100}));
  EXPECT_EQ(judged(claiming(100, 100.011)).status, Status::wrong);
  EXPECT_EQ(judged(with_point(claiming(missing, missing, ClaimedStatus::infeasible), 3)).status,
            Status::wrong);
}

TEST(Judgement, NeverStoresALocalSolversWordAsAProof) {
  for (Evidence evidence : {claiming(5, 5), claiming(missing, missing, ClaimedStatus::infeasible),
                            claiming(missing, 0, ClaimedStatus::unbounded)}) {
    evidence.proves = false;
    EXPECT_FALSE(is_solved(judged(evidence).status));
    EXPECT_EQ(judged(evidence).dual_bound(), -infinity);
  }
}

TEST(Judgement, NeverCallsAnUncheckablePointVerified) {
  EXPECT_FALSE(judged(with_point(claiming(5, 5), 5, Check::Outcome::uncheckable)).verified);
}

TEST(History, StaysShortAndKeepsTheBoundsAtTheLimit) {
  History history;
  for (int step = 1; step <= 1'000'000; ++step) {
    record_change(history, {Seconds(step * 1e-3), {-infinity, -1.0 * step}}, Seconds(900.0005));
  }
  EXPECT_LT(history.size(), 2500);
  EXPECT_EQ(bounds_at(history, Seconds(900.0005)), (Bounds{-infinity, -900'000}));
  EXPECT_EQ(history.back().bounds.ub, -1e6);
  EXPECT_FALSE(bounds_at(history, Seconds(0)));
}

TEST(Judgement, LeavesAnInexactPointPastItsOwnBoundToTheRepair) {
  Evidence evidence = with_point(claiming(9, 10), 9);
  evidence.check.violation = 1e-8;
  results::Run run = judged(evidence);
  EXPECT_EQ(run.status, Status::optimal);
  EXPECT_EQ(run.crossed_bound, 10);
  apply_repair({Check::Outcome::verified, 10, ""}, {}, {}, run);
  EXPECT_EQ(run.bounds, (Bounds{10, 10}));
  EXPECT_EQ(run.status, Status::optimal);
}

TEST(Judgement, ReopensAGapThatOnlyTheToleranceClosed) {
  results::Run run = judged(with_point(claiming(9, 9), 9));
  apply_repair({Check::Outcome::verified, 10, ""}, {}, {}, run);
  EXPECT_EQ(run.bounds, (Bounds{9, 10}));
  EXPECT_EQ(run.status, Status::feasible);
  EXPECT_EQ(run.returned_objective, 9);
}

}  // namespace
}  // namespace tourney::testing
