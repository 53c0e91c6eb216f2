#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "orchestrator/namespace.hpp"

// This file writes what is downloaded, without replacing a user's file or leaving half of one.

namespace tourney::orchestrator {

/// Tells whether `name` is fit to be a file's name and a part of a URL, with no way out of its
/// folder.
bool is_plain_name(std::string_view name);

/// A Destination is the folder that is fetched into. A file appears in it whole or not at all.
class Destination {
 public:
  /// Throws InputError if `folder` exists and is not a folder. It is made along with its first
  /// file.
  explicit Destination(std::filesystem::path folder);

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return folder_ / name;
  }
  /// Tells whether anything has this name, even a broken link.
  [[nodiscard]] bool has(const std::string& name) const;

  /// Adds a file, unless the name is taken. `check` first sees the content under a hidden name; if
  /// it throws InputError, that becomes a FetchError. This throws std::system_error if the folder
  /// cannot take the file.
  void add(const std::string& name, std::string_view content,
           const std::function<void(const std::filesystem::path&)>& check = {}) const;
  /// Replaces a file with a fuller version. The caller must have read it and found it to be one
  /// that `fetch` wrote.
  void amend(const std::string& name, std::string_view content) const;

 private:
  /// Writes `content` under a hidden name and hands that to `publish`; then the name is removed.
  void draft(const std::string& name, std::string_view content,
             const std::function<void(const std::string&)>& publish) const;

  std::filesystem::path folder_;
};

}  // namespace tourney::orchestrator
