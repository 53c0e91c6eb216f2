#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <limits>
#include <optional>

#include "orchestrator/cli/commands.hpp"
#include "orchestrator/farm/console.hpp"
#include "results/text/input_error.hpp"

namespace tourney {
namespace {

using Action = std::function<int()>;

/// Adds a command whose options, filled in by the time `act` is called, live as long as `app`.
template <class Options>
std::pair<CLI::App*, Options*> add_command(CLI::App& app, Action& chosen, const std::string& name,
                                           const std::string& summary, const std::string& example,
                                           int (*act)(const Options&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* const command = app.add_subcommand(name, summary);
  command->footer("Example:\n  " + example);
  command->callback([&chosen, options, act] { chosen = [options, act] { return act(*options); }; });
  return {command, options.get()};
}

template <class Value, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Value& target,
                        const std::string& help, const std::string& expected, Parse parse) {
  return command.add_option_function<std::string>(
      name,
      [=, &target](const std::string& text) {
        const std::optional<Value> value = parse(text);
        if (!value) throw InputError(name + " must be " + expected + ", not " + excerpt(text));
        target = *value;
      },
      help);
}

void add_duration(CLI::App& command, const std::string& name, Seconds& target,
                  const std::string& help) {
  add_parsed(command, name, target, help, "a time such as 90, 15m or 4h", parse_duration)
      ->type_name("TIME");
}

void add_format(CLI::App& command, TableFormat& format) {
  add_parsed(command, "--format", format, "table (default), csv or json", "table, csv or json",
             parse_table_format)
      ->type_name("FORMAT");
}

void add_campaign_options(CLI::App& command, RunOptions& options) {
  command.add_option("campaign", options.campaign, "The campaign file")->required();
  command.add_option("-o,--output", options.output,
                     "The results file; by default the campaign's, with .h5");
  command
      .add_option("--retry", options.retry,
                  "Redo the stored runs with these statuses, such as failed,memout")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("STATUS");
  add_duration(command, "--stop-after", options.farm.stop_after,
               "Start no run after this long; finish those under way");
  add_duration(command, "--lease", options.farm.lease,
               "Give a silent rank's runs to others after this long (default 15s)");
}

void add_running_commands(CLI::App& app, Action& chosen) {
  const auto [run, run_options] = add_command(
      app, chosen, "run", "Do a campaign's missing runs, audit, learn and print the summary",
      "mpirun -n 64 tourney run study.yaml -o study.h5", run_command);
  add_campaign_options(*run, *run_options);
  run->add_option("-j,--jobs", run_options->farm.jobs,
                  "Runs at a time without MPI; by default as the cores allow")
      ->check(CLI::Range(1, 4096));
  run->add_flag("--dry-run", run_options->dry_run, "Say what would be run, and change nothing");
  run->add_option("--launched", run_options->launched)->group("");

  const auto [launch, launch_options] = add_command(
      app, chosen, "launch", "Run a campaign under mpirun, restarting it until it is done",
      "tourney launch study.yaml -n 64 -- --hostfile hosts", launch_command);
  add_campaign_options(*launch, launch_options->run);
  launch->add_option("-n,--ranks", launch_options->ranks, "The number of ranks")
      ->required()
      ->check(CLI::Range(1, 1 << 20));
  launch->add_option("mpirun-arguments", launch_options->mpirun_arguments, "For mpirun, after --");

  const auto [solve, solve_options] =
      add_command(app, chosen, "solve", "Do one verified run",
                  "tourney solve berlin52.tsp --solver rollout --set lookahead=1", solve_command);
  Limits& limits = solve_options->limits;
  solve->add_option("instance", solve_options->instance, "The instance's file")->required();
  solve
      ->add_option("--solver", solve_options->solver,
                   "A name from `tourney solvers`, or a definition's file")
      ->required();
  solve->add_option("--set", solve_options->settings, "An option of the solver")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE");
  add_duration(*solve, "--time", limits.time, "The time limit (default 1h)");
  solve->add_option("--gap", limits.gap, "The relative gap (default 1e-4)")
      ->check(CLI::Range(0.0, 1.0));
  solve->add_option("--threads", limits.threads, "Default 1")->check(CLI::Range(1, 4096));
  add_parsed(*solve, "--memory", limits.memory, "The memory limit; by default the host's",
             "a size such as 4G", parse_bytes)
      ->type_name("SIZE");
  solve->add_option("--seed", solve_options->seed, "Default 1")
      ->check(CLI::Range(0, std::numeric_limits<int>::max()));
  solve->add_flag("--json", solve_options->json, "Print the run and its solution as JSON");
}

void add_reading_commands(CLI::App& app, Action& chosen) {
  const auto [show, show_options] =
      add_command(app, chosen, "show", "Print a table from a results file",
                  "tourney show study.h5 runs --format csv", show_command);
  show->add_option("file", show_options->file, "The results file")->required();
  show->add_option("table", show_options->table, CLI::detail::join(table_names(), ", "));
  add_format(*show, show_options->format);

  const auto [status, status_options] =
      add_command(app, chosen, "status", "Print a campaign's progress and time left",
                  "tourney status study.h5", status_command);
  status->add_option("file", status_options->file, "The results file")->required();
  add_format(*status, status_options->format);

  const auto [log, log_options] =
      add_command(app, chosen, "log", "Print a run's command line and output",
                  "tourney log study.h5 berlin52 rollout", log_command);
  log->add_option("file", log_options->file, "The results file")->required();
  log->add_option("instance", log_options->instance, "The instance's name")->required();
  log->add_option("solver", log_options->solver, "The solver's name")->required();
  log->add_option("--seed", log_options->seed, "By default, every seed");
}

void add_instance_commands(CLI::App& app, Action& chosen) {
  const auto [features, features_options] =
      add_command(app, chosen, "features", "Print instances' features",
                  "tourney features minlplib/*.nl --format csv", features_command);
  features->add_option("instances", features_options->files, "The instances' files")->required();
  add_format(*features, features_options->format);

  const auto [generate, generate_options] = add_command(
      app, chosen, "generate", "Write random instances",
      "tourney generate uniform clustered --count 20 --size 50-500 -o instances", generate_command);
  generate->add_option("kinds", generate_options->kinds,
                       "Such as uniform or clustered; give none to list them");
  generate->add_option("-o,--output", generate_options->folder,
                       "The folder; by default the current one");
  generate->add_option("--count", generate_options->count, "How many of each kind (default 1)")
      ->check(CLI::Range(1, 1'000'000));
  generate->add_option("--size", generate_options->size,
                       "Cities: a number, or a range such as 50-500 (default 100)");
  generate->add_option("--seed", generate_options->seed, "Default 1");

  const auto [solvers, format] =
      add_command(app, chosen, "solvers", "List the solvers and their options", "tourney solvers",
                  solvers_command);
  add_format(*solvers, *format);
}

int dispatch(int count, char** arguments) {
  if (count > 2 && std::string_view(arguments[1]) == "--tethered") {
    return tethered_command(arguments + 2);
  }
  CLI::App app("Benchmarks optimisation solvers, checks their answers and learns which to pick.",
               "tourney");
  app.set_version_flag("--version", "tourney " TOURNEY_VERSION);
  app.require_subcommand(1);
  Action chosen;
  add_running_commands(app, chosen);
  add_reading_commands(app, chosen);
  add_instance_commands(app, chosen);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    if (app.get_subcommands().empty() && count > 1) {
      std::vector<std::string> names;
      for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
      throw InputError(unknown_word("command", arguments[1], names));
    }
    throw InputError(std::string(error.what()) + "; see --help");
  }
  const int status = chosen();
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return status;
}

}  // namespace

int report_error(const std::exception& error) {
  notify(std::string("tourney: ") + error.what());
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

int run_command_line(int count, char** arguments) {
  try {
    return dispatch(count, arguments);
  } catch (const std::exception& error) {
    return report_error(error);
  }
}

}  // namespace tourney
