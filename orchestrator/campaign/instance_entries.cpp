#include "orchestrator/campaign/instance_entries.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "results/study/references.hpp"
#include "results/text/input_error.hpp"
#include "results/text/input_file.hpp"
#include "results/text/lines.hpp"
#include "results/text/words.hpp"

namespace tourney {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> expand_glob(const YamlNode& node) {
  const std::string written = node.text();
  if (std::error_code ignored; fs::is_regular_file(node.path(), ignored)) return {node.path()};
  if (written.find("**") != std::string::npos) {
    node.fail("'**' is not supported; list a pattern for each depth, as in [a/*.nl, a/*/*.nl]");
  }
  std::string pattern;
  if (!written.starts_with('/') && !written.starts_with("~/")) {
    for (const char letter : node.folder().string()) {
      pattern += letter == '/' ? "/" : std::string{'\\', letter};
    }
    pattern += '/';
  }
  pattern += written;
  if (std::error_code ignored; fs::is_directory(node.path(), ignored)) pattern += "/*";
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, ::globfree);
  ::glob(pattern.c_str(), GLOB_BRACE | GLOB_TILDE, nullptr, &found);
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

std::vector<Instance> match_files(const YamlNode& patterns, const Catalogue& catalogue) {
  std::vector<Instance> instances;
  for (const YamlNode& pattern : patterns.items()) {
    const std::vector<fs::path> files = expand_glob(pattern);
    const std::size_t before = instances.size();
    for (const fs::path& file : files) {
      if (catalogue.family_of(file) != nullptr) instances.push_back(instance_at(file, catalogue));
    }
    if (instances.size() == before) {
      pattern.fail(files.empty()
                       ? fmt::format("no file matches '{}' (relative paths start from {})",
                                     pattern.text(), pattern.folder().string())
                       : fmt::format("no file that matches '{}' is an instance; the formats are {}",
                                     pattern.text(), catalogue.extensions()));
    }
  }
  return instances;
}

/// `only` is a list of names, or a file with one on each line.
void keep_only(const YamlNode& only, std::vector<Instance>& instances) {
  std::vector<std::string> names;
  if (only.is_list()) {
    names = only.texts();
  } else {
    const std::string text = read_text(only.path());
    Lines lines(only.path(), text);
    while (const auto line = lines.next_filled('#')) names.emplace_back(*line);
  }
  const std::set<std::string> wanted(names.begin(), names.end());
  std::set<std::string> absent = wanted;
  std::erase_if(instances, [&](const Instance& instance) {
    const std::string file_name = fs::path(instance.file).filename();
    absent.erase(instance.name);
    absent.erase(file_name);
    return !wanted.contains(instance.name) && !wanted.contains(file_name);
  });
  if (!absent.empty()) {
    only.fail("not among the files: " + list_some({absent.begin(), absent.end()}));
  }
  if (instances.empty()) only.fail("it names no instance");
}

std::string settings_suffix(const Instance& instance) {
  std::string suffix;
  for (const auto& [key, value] : instance.settings) suffix += fmt::format("-{}={}", key, value);
  return suffix;
}

void add_settings(const YamlNode& entry, const Catalogue& catalogue,
                  std::vector<Instance>& instances) {
  ProblemSettings settings;
  for (const std::string& name : catalogue.setting_names()) {
    if (const auto node = entry.find(name)) {
      settings[name] = fmt::format("{}", fmt::join(node->texts(), ","));
    }
  }
  try {
    for (Instance& instance : instances) apply_settings(instance, settings, catalogue);
  } catch (const InputError& error) {
    entry.fail(error.what());
  }
}

void add_references(const YamlNode& files, std::vector<Instance>& instances) {
  References references;
  for (const YamlNode& file : files.items()) {
    if (!fs::exists(file.path())) {
      file.fail(fmt::format("no such reference file: {}", file.path().string()));
    }
    references.read(file.path());
  }
  for (Instance& instance : instances) instance.reference = references.find(instance.name);
}

/// The last `depth` folders of its path, then its name.
std::string longer_name(const Instance& instance, std::size_t depth, bool with_extension) {
  const fs::path file = instance.file;
  fs::path name = with_extension ? file.filename().string() : split_file_name(file).stem;
  for (fs::path folder = file.parent_path(); depth > 0 && folder.has_filename();
       --depth, folder = folder.parent_path()) {
    name = folder.filename() / name;
  }
  return name.string() + settings_suffix(instance);
}

}  // namespace

Instance instance_at(const fs::path& file, const Catalogue& catalogue) {
  const FamilySpec* const family = catalogue.family_of(file);
  if (family == nullptr) {
    throw InputError(file, "not an instance; the formats are " + catalogue.extensions());
  }
  Instance instance;
  instance.name = split_file_name(file).stem;
  instance.file = fs::weakly_canonical(fs::absolute(file).parent_path()) / file.filename();
  instance.problem = family->name;
  instance.family = implied_family(instance.name);
  return instance;
}

void apply_settings(Instance& instance, const ProblemSettings& settings,
                    const Catalogue& catalogue) {
  const ProblemSettings& defaults = catalogue.family(instance.problem).settings;
  for (const auto& [key, written] : settings) {
    if (!defaults.contains(key)) {
      throw InputError(fmt::format("{} does not apply to {} instances", key, instance.problem));
    }
    const std::string value =
        lower_case(fmt::format("{}", fmt::join(split_words(written, " \t\r\n,[]"), ",")));
    instance.settings[key] = value;
  }
  if (std::ranges::includes(defaults, instance.settings)) instance.settings.clear();
  instance.name += settings_suffix(instance);
}

void tell_apart(std::vector<ListedInstance>& listed) {
  std::map<std::string, std::vector<Instance*>> namesakes;
  for (ListedInstance& each : listed) namesakes[each.instance.name].push_back(&each.instance);
  for (const auto& [name, group] : namesakes) {
    std::set<fs::path> folders;
    std::set<std::string> files;
    for (const Instance* instance : group) {
      folders.insert(fs::path(instance->file).parent_path());
      files.insert(instance->file);
    }
    std::set<std::string> names{name};
    for (std::size_t depth = 0; names.size() < files.size(); ++depth) {
      names.clear();
      for (Instance* instance : group) {
        names.insert(instance->name = longer_name(*instance, depth, folders.size() < files.size()));
      }
    }
  }
}

std::vector<ListedInstance> read_instance_entries(const YamlNode& entries,
                                                  const Catalogue& catalogue) {
  std::vector<ListedInstance> listed;
  std::set<std::pair<std::string, ProblemSettings>> seen;
  for (const YamlNode& entry : entries.items()) {
    const auto setting = [&](const char* key) {
      return entry.is_map() ? entry.find(key) : std::nullopt;
    };
    std::vector<std::string> keys = catalogue.setting_names();
    keys.insert(keys.end(), {"files", "reference", "only", "max_size", "family"});
    if (entry.is_map()) entry.allow(keys);
    std::vector<Instance> instances =
        match_files(entry.is_map() ? entry.require("files", "tsplib/*.tsp") : entry, catalogue);
    if (const auto only = setting("only")) keep_only(*only, instances);
    if (entry.is_map()) add_settings(entry, catalogue, instances);
    if (const auto references = setting("reference")) add_references(*references, instances);
    const auto family = setting("family");
    const auto max_size = setting("max_size");
    for (Instance& instance : instances) {
      if (family) instance.family = family->text();
      if (!seen.emplace(instance.file, instance.settings).second) continue;
      listed.push_back({std::move(instance), max_size ? max_size->number(1, infinity) : infinity});
    }
  }
  tell_apart(listed);
  return listed;
}

}  // namespace tourney
