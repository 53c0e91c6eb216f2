#include "orchestrator/farm/messages.hpp"

#include "tests/support/folder.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::testing {
namespace {

TEST(Messages, CarryPayloadsErrorsAndCapsBetweenProcesses) {
  const std::vector<double> point{1.5, -infinity};
  Request request = decode_request(encode(Request{
      .worker = 3, .outcomes = {{7, {}, "disk full"}, {8, Payload::of(point)}}, .wanted = 2}));
  EXPECT_EQ(request.worker, 3);
  EXPECT_EQ(request.outcomes.at(0).error, "disk full");
  EXPECT_EQ(request.outcomes.at(1).id, 8);
  EXPECT_EQ(request.outcomes.at(1).error, "");
  EXPECT_EQ(request.outcomes.at(1).output.take<std::vector<double>>(), point);

  Reply reply = decode_reply(
      encode(Reply{.tasks = {{9, {"sum", Payload::of(point)}}}, .caps = {{9, Seconds(infinity)}}}));
  EXPECT_EQ(reply.tasks.at(0).id, 9);
  EXPECT_EQ(reply.tasks.at(0).task.kind, "sum");
  EXPECT_EQ(reply.tasks.at(0).task.input.take<std::vector<double>>(), point);
  EXPECT_EQ(reply.caps.at(9), Seconds(infinity));
}

TEST(Messages, NeitherCopyNorEncodeAPayloadWithinAProcess) {
  std::vector<double> point(1000);
  const double* const storage = point.data();
  Payload payload = Payload::of(std::move(point));
  EXPECT_EQ(payload.take<std::vector<double>>().data(), storage);
  EXPECT_THROW(payload.take<std::vector<double>>(), std::bad_any_cast);
}

TEST(Messages, MayNameAKindOfTaskThatThePerformerRefuses) {
  const Performer perform =
      make_performer({0, Bytes{1}, [] { return true; }, [] { return Seconds(infinity); }});
  EXPECT_THROW(perform({"sum", Payload::of(1)}), std::invalid_argument);
}

}  // namespace
}  // namespace tourney::testing
