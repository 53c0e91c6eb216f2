#include <span>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "workers/work/answers.hpp"
#include "workers/work/builtin_run.hpp"

// This is tourney-work. `tourney-work solve ...` runs a built-in solver. With any other verb it
// reads the file `request` in its working folder and writes the file `answer`, which is how
// `WorkerContext::ask` speaks to it.

int main(int count, char** words) {
  using namespace tourney::workers;
  return exit_status_of([&] {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.empty()) throw InputError("tourney-work is started by tourney, not by hand");
    if (arguments[0] == "solve") return run_builtin(std::span(arguments).subspan(1));
    write_file("answer", pack(answer(arguments[0], unpack(read_file("request")))));
  });
}
