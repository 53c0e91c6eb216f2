#include "orchestrator/solve/solution_file.hpp"

#include <fcntl.h>
#include <re2/re2.h>

#include <string>

#include "base/text/descriptor.hpp"
#include "base/text/input_error.hpp"

namespace tourney::orchestrator {

void require_solution_replaceable(const std::filesystem::path& file,
                                  const ProblemTypeSpec& problem_type) {
  // This much of a file tells its kind, and a huge one is not read whole.
  constexpr std::size_t max_examined = 1 << 20;
  if (std::filesystem::is_directory(file))
    throw InputError(file, "is a folder; name a file for the solution");
  if (!std::filesystem::is_regular_file(file)) return;
  std::string start = Descriptor::open(file, O_RDONLY).read_at(0, max_examined);
  if (const std::size_t end = start.rfind('\n');
      start.size() == max_examined && end != std::string::npos)
    start.resize(end + 1);
  if (!start.empty() && !RE2::FullMatch(start, RE2(problem_type.solution_pattern, RE2::Latin1))) {
    throw InputError(
        file, "exists and is not a solution of this kind; choose another file for the solution");
  }
}

}  // namespace tourney::orchestrator
