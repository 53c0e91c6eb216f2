#include <string>
#include <vector>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/fetch/fetch.hpp"

// This is tourney-fetch. Its arguments are the members of a FetchRequest.

int main(int count, char** arguments) {
  using namespace tourney::orchestrator;
  try {
    constexpr int first_name = 6;
    if (count < first_name) throw InputError("this program is started by `tourney fetch`");
    catch_signals();
    fetch({arguments[1], arguments[2], arguments[3], std::stoll(arguments[4]),
           Seconds(std::stod(arguments[5])),
           std::vector<std::string>(arguments + first_name, arguments + count)});
    return 0;
  } catch (const std::exception& error) {
    return report_error(error);
  }
}
