#include "orchestrator/campaign/file_patterns.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <memory>

namespace tourney::orchestrator {

namespace fs = std::filesystem;

std::vector<fs::path> expand_glob(const YamlNode& node) {
  const std::string written = node.text();
  if (std::error_code ignored; fs::is_regular_file(node.path(), ignored)) return {node.path()};
  if (written.find("**") != std::string::npos) {
    node.fail("'**' is not supported; list a pattern for each depth, as in [a/*.nl, a/*/*.nl]");
  }
  std::string pattern;
  if (!written.starts_with('/') && !written.starts_with("~/")) {
    // The folder's name is escaped, since only what the user wrote is a pattern.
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

std::string no_match(const YamlNode& pattern) {
  return fmt::format("no file matches '{}' (relative paths start from {})", pattern.text(),
                     pattern.folder().string());
}

}  // namespace tourney::orchestrator
