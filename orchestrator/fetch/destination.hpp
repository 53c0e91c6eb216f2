#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// Whether `name` is fit to be a file's name and a part of a URL, with no way out of its folder.
bool is_plain_name(std::string_view name);

/// The folder that is fetched into. A file appears in it whole or not at all.
class Destination {
 public:
  /// Throws InputError if `folder` is something else. It is made with its first file.
  explicit Destination(std::filesystem::path folder);

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return folder_ / name;
  }
  /// Whether anything has this name, even a broken link.
  [[nodiscard]] bool has(const std::string& name) const;

  /// Does nothing if the name is taken. `check` sees the content under a hidden name; if it throws
  /// InputError, that becomes a FetchError. Throws std::system_error if the folder cannot take it.
  void add(const std::string& name, std::string_view content,
           const std::function<void(const std::filesystem::path&)>& check = {}) const;
  /// Puts a fuller version in the place of a file that the caller has read and knows for its own.
  void amend(const std::string& name, std::string_view content) const;

 private:
  /// Writes `content` under a hidden name and hands that to `publish`; then the name is removed.
  void draft(const std::string& name, std::string_view content,
             const std::function<void(const std::string&)>& publish) const;

  std::filesystem::path folder_;
};

}  // namespace tourney::orchestrator
