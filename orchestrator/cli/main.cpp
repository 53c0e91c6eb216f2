#include "orchestrator/cli/commands.hpp"

int main(int count, char** arguments) {
  return tourney::orchestrator::run_command_line(count, arguments);
}
