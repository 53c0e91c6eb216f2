#include "results/exchange/traces.hpp"

#include "results/analysis/scores.hpp"
#include "results/exchange/trace_file.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

const std::string trace_definition =
    "* Trace Record Definition\n* InputFileName,ModelType,SolverName,OptionFile,Direction,"
    "ModelStatus,SolverStatus,ObjectiveValue,ObjectiveValueEstimate,SolverTime\n*\n";

/// With no features, and a limit of 900 s.
Imported import_trace_texts(const std::vector<std::string>& texts) {
  const Folder folder;
  TraceFiles files;
  files.limits.time = Seconds(900);
  for (const std::string& text : texts) {
    files.traces.push_back(folder.write(std::to_string(files.traces.size()) + ".trc", text));
  }
  return import_traces(files, {});
}

std::string trace_fault(const std::string& text) {
  return refusal([&] { import_trace_texts({text}); });
}

TEST(Traces, FollowAHeaderThatNamesTheColumns) {
  NEEDS_SHARED_DATA();
  const std::vector<TraceRecord> records =
      read_trace(shared_data("solver-logs/gams-trace-with-header.trc"));
  EXPECT_EQ(records.at(0).instance, "30n20b8");
  EXPECT_EQ(records.at(0).claims.objective, 402);
  EXPECT_EQ(records.at(0).claims.dual_bound, 151);
  EXPECT_EQ(records.at(0).time, Seconds(3602.919));
  EXPECT_EQ(records.at(1).claims.status, ClaimedStatus::error);
}

TEST(Traces, TakeTheSenseFromTheFeaturesAndNoValueFromARunWithNoPoint) {
  const Folder folder;
  const auto trace = folder.write(
      "x.trc", "a,MINLP,s,,,,0,,,,,,,8,1,10,10.0001,2\na,MINLP,t,,,,0,,,,,,,14,3,0,1E30,900\n");
  const Imported imported =
      import_traces({{trace}, folder.write("f.csv", "name;objsense;n\na;max;3\n"), {}, {}}, {});
  EXPECT_EQ(imported.results.runs[0].status, Status::optimal);
  EXPECT_EQ(imported.results.runs[0].bounds, (Bounds{10, 10.0001}));
  EXPECT_EQ(imported.results.runs[1].status, Status::timeout);
  EXPECT_EQ(imported.results.runs[1].bounds, Bounds{});
  EXPECT_THAT(imported.remarks.at(0), HasSubstr("wrong direction"));
}

TEST(Traces, CountEachOptionFileAsASolver) {
  const Results results = import_trace_texts({trace_definition + "p,MINLP,ALPHA,0,0,1,1,5,5,99\n"
                                                                 "p,MINLP,ALPHA,1,0,1,1,5,5,1\n"
                                                                 "p,MINLP,BETA,3,0,1,1,5,5,9\n"})
                              .results;
  EXPECT_THAT(names_of(results.solvers), ElementsAre("ALPHA", "ALPHA.1", "BETA"));
  const std::vector<Cell> cells = score(results, audit(results)).compared.at(0).cells;
  EXPECT_DOUBLE_EQ(cells.at(0).score, 0.02);
  EXPECT_DOUBLE_EQ(cells.at(1).score, 1);
  EXPECT_DOUBLE_EQ(cells.at(2).score, 0.2);
}

TEST(Traces, NameASolverForItsSettingsOrElseItsFile) {
  const auto solvers = [](const std::vector<std::string>& texts) {
    return names_of(import_trace_texts(texts).results.solvers);
  };
  const std::string record = "p,MINLP,A,1,0,1,1,5,5,1\n";
  EXPECT_THAT(
      solvers({trace_definition + "* SETTINGS,fast\n" + record + "* SETTINGS,safe\n" + record}),
      ElementsAre("A.fast", "A.safe"));
  EXPECT_THAT(
      solvers({trace_definition + record, trace_definition + replaced(record, "A,1", "A,2")}),
      ElementsAre("A.1", "A.2"));
  EXPECT_THAT(solvers({trace_definition + record, trace_definition + record}),
              ElementsAre("A-0", "A-1"));
  EXPECT_THAT(
      solvers({trace_definition + "p,MINLP,A,0,0,1,1,5,5,1\nq,MINLP,A,NA,0,13,13,NA,NA,NA\n"}),
      ElementsAre("A"));
}

TEST(Traces, TakeOnlyTheSolversPointFromExaminer) {
  const std::string scaled =
      "* Trace Record Definition\n* GAMS/Examiner link\n* InputFileName,SolverName,ModelStatus\n"
      "*  ,SolverStatus,ObjectiveValue,SolverTime,WhatPoint,PrimalConInfeas\n*\n"
      "p,A,1,1,4,7,SOLVP,0\np,A,1,1,6,7,SOLUP_SCALED,0\n";
  const Imported imported = import_trace_texts({scaled + "p,A,1,1,5,3,SOLUP,0.5\n"});
  ASSERT_EQ(imported.results.runs.size(), 1);
  EXPECT_EQ(imported.results.runs[0].status, Status::optimal);
  EXPECT_EQ(imported.results.runs[0].objective(), 5);
  EXPECT_EQ(imported.results.runs[0].time, Seconds(3));
  EXPECT_THAT(imported.remarks, ElementsAre(HasSubstr("violations above 1e-05 in 1 run")));
  EXPECT_THAT(trace_fault(scaled), HasSubstr("no record has the WhatPoint SOLUP"));
}

TEST(Traces, FollowADefinitionHoweverItIsBrokenIntoLines) {
  for (const char* between : {",\n* ", "\n* ,", ",\n*  ,", "\n* ", " , "}) {
    const std::string text = replaced(
        "* Trace Record Definition\n* GamsSolve\n* InputFileName,SolverTime|SolverName|"
        "ModelStatus,SolverStatus|ObjectiveValue,NumberOfNodes\n*\n* SOLVER,A\np,3,A,1,1,5\n",
        "|", between);
    const Results results =
        import_trace_texts({text + trace_definition + "q,NLP,A,0,0,1,1,7,7,4\n"}).results;
    ASSERT_EQ(results.runs.size(), 2) << text;
    EXPECT_EQ(results.runs[0].bounds, (Bounds{5, 5})) << text;
    EXPECT_EQ(results.runs[0].time, Seconds(3)) << text;
    EXPECT_EQ(results.runs[1].time, Seconds(4)) << text;
  }
}

TEST(Traces, ReadGamsSpecialValuesAsMissingBounds) {
  for (const std::string word : {"acr?", "-acr?", "NA", "UNDF", "-INF", "+INF", "-1E+50", ""}) {
    const Results results =
        import_trace_texts({trace_definition + replaced("p,MIP,A,0,0,8,3,EPS,@,901\n", "@", word)})
            .results;
    EXPECT_EQ(results.runs.at(0).status, Status::timeout) << word;
    EXPECT_EQ(results.runs.at(0).bounds, (Bounds{-infinity, 0})) << word;
  }
}

TEST(Traces, TakePaversStatusesInPlaceOfThoseOfGams) {
  const auto statuses = [](const std::string& text) {
    std::vector<std::string> names;
    const Results results = import_trace_texts({text}).results;
    for (const StoredRun& run : results.runs) names.push_back(name_of(run.status));
    return names;
  };
  const std::string columns =
      "* Trace Record Definition\n* InputFileName,SolverName,ObjectiveValue,"
      "ObjectiveValueEstimate,SolverTime,TerminationStatus";
  EXPECT_THAT(statuses(columns + "\na,A,5,5,1,Normal\nb,A,5,4,1,0\nc,A,5,4,899,TimeLimit\n"
                                 "d,A,5,4,899,1\ne,A,0,0,1,CapabilityProblem\nf,A,0,0,1,Error\n"),
              ElementsAre("optimal", "feasible", "timeout", "timeout", "unsupported", "failed"));
  EXPECT_THAT(
      statuses(columns + ",SolutionStatus\na,A,5,NA,1,Normal,GlobalOptimal\n"
                         "b,A,0,0,1,Normal,GlobalInfeasible\nc,A,0,0,1,Normal,NoSolution\n"),
      ElementsAre("optimal", "infeasible", "failed"));
  EXPECT_THAT(trace_fault(columns + "\na,A,5,5,1,Normla\n"), HasSubstr("did you mean 'Normal'"));
}

TEST(Traces, RefuseARecordThatDoesNotFitItsColumns) {
  EXPECT_THAT(trace_fault(trace_definition + "p,MIP,A,0,0,1,1,5,5\n"), HasSubstr(":4: 9 fields"));
  EXPECT_THAT(trace_fault(trace_definition + "p,MIP,A,0,0,1,1,5,5,5,5,3\n"),
              HasSubstr(":4: 12 fields, but the definition on line 2 names 10"));
  EXPECT_THAT(trace_fault(trace_definition + "p,MIP,A,0,0,577,1,5,5,3\n"),
              HasSubstr("GAMS has no ModelStatus 577"));
}

}  // namespace
}  // namespace tourney::testing
