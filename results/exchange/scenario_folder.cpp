#include "results/exchange/scenario_folder.hpp"

#include <fcntl.h>

#include "base/text/descriptor.hpp"
#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"

namespace tourney::results {
namespace {

bool is_taken(const std::filesystem::path& file) {
  return std::filesystem::exists(std::filesystem::symlink_status(file));
}

/// Returns whether an export may have written `file`. A symbolic link never counts, since writing
/// to it would change a file elsewhere. An empty file does, since a full disk leaves one.
bool is_ours(const std::filesystem::path& file, std::string_view opening) {
  if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(file))) return false;
  const std::string found = Descriptor::open(file, O_RDONLY).read_at(0, opening.size());
  return found.empty() || found == opening;
}

}  // namespace

void write_scenario(const std::filesystem::path& folder,
                    const std::map<std::string, std::string>& files) {
  if (is_taken(folder) && !is_directory(folder)) {
    throw InputError(folder, "not a folder; name another with -o");
  }
  const std::string description = "description.txt";
  const bool exported = is_ours(folder / description, scenario_signature);
  for (const auto& [name, text] : files) {
    const auto file = folder / name;
    const std::string_view opening = name.ends_with(".arff") ? "@RELATION " : scenario_signature;
    if (is_taken(file) && !(exported && is_ours(file, opening))) {
      throw InputError(file, "tourney did not write this file; move it, or choose another folder");
    }
  }
  std::filesystem::create_directories(folder);
  // The description has the signature. It goes first, so that an interrupted export can be
  // repeated.
  write_file(folder / description, files.at(description));
  for (const auto& [name, text] : files) {
    if (text.empty()) {
      std::filesystem::remove(folder / name);
    } else if (name != description) {
      write_file(folder / name, text);
    }
  }
}

}  // namespace tourney::results
