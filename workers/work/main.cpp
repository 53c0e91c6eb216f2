#include <cstdio>
#include <span>

#include "results/text/input_error.hpp"
#include "results/text/input_file.hpp"
#include "workers/work/answers.hpp"
#include "workers/work/builtin_run.hpp"

int main(int count, char** words) {
  using namespace tourney;
  try {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.empty()) throw InputError("tourney-work is started by tourney, not by hand");
    if (arguments[0] == "solve") {
      run_builtin(std::span(arguments).subspan(1));
    } else {
      write_file("answer", pack(answer(arguments[0], unpack(read_file("request")))));
    }
    return 0;
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
