#include "workers/process/this_host.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/text/words.hpp"

namespace tourney::workers {
namespace {

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return system_names().machine;
}

/// Batch systems and containers limit memory through the control group or one above it.
Bytes usable_memory() {
  std::int64_t lowest_limit = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // A line is ID:CONTROLLERS:PATH, and it names no controller under cgroup v2.
    const auto fields = split_cells(line, ':');
    if (fields.size() < 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    for (std::filesystem::path group = fields[2];; group = group.parent_path()) {
      std::ifstream limit(
          fields[1].empty()
              ? fmt::format("/sys/fs/cgroup{}/memory.max", group.string())
              : fmt::format("/sys/fs/cgroup/memory{}/memory.limit_in_bytes", group.string()));
      if (std::int64_t bytes = 0; limit >> bytes) lowest_limit = std::min(lowest_limit, bytes);
      if (!group.has_relative_path()) break;
    }
  }
  return Bytes{lowest_limit};
}

}  // namespace

std::string host_name() { return system_names().nodename; }

std::vector<int> usable_cores() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

Host this_host() {
  const utsname names = system_names();
  return {host_name(), processor_name(), std::max(1, static_cast<int>(usable_cores().size())),
          usable_memory(), fmt::format("{} {}", names.sysname, names.release)};
}

}  // namespace tourney::workers
