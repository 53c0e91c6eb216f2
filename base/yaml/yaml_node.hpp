#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text/input_error.hpp"
#include "base/values/units.hpp"

// All configuration is read through this wrapper of yaml-cpp, which checks types and ranges and
// says where a mistake is.

namespace YAML {
class Node;
}

namespace tourney::base {

/// A node is a value in a YAML file. If it is not what an accessor asks for, the accessor throws an
/// InputError that names the file, the line and the key.
class YamlNode {
 public:
  /// No configuration comes near this size, so a larger file was given by mistake.
  static constexpr std::size_t largest_file = 16 << 20;

  /// Parses `text`, which must hold exactly one document. `file` is used for messages and to
  /// resolve relative paths.
  static YamlNode parse(const std::filesystem::path& file, const std::string& text);
  static YamlNode load(const std::filesystem::path& file);

  [[nodiscard]] bool is_map() const;
  [[nodiscard]] bool is_list() const;

  /// Returns the keys of a map, as written and in order, with their values. An empty value counts
  /// as an empty map, and a repeated key is an error.
  [[nodiscard]] std::vector<std::pair<std::string, YamlNode>> entries() const;
  /// Throws if the map has a key that is not among `keys`. Those must be in lower case, and the
  /// file's letter case is ignored.
  void allow(const std::vector<std::string>& keys) const;
  /// Returns the value of `key`, which must be in lower case, or nothing if the map lacks it.
  [[nodiscard]] std::optional<YamlNode> find(std::string_view key) const;
  /// Works like find(), but throws if the key is absent. The message shows `example` as its value.
  [[nodiscard]] YamlNode require(std::string_view key, std::string_view example) const;
  /// Returns the items of a list, which must not be empty. Any other value counts as a list of one.
  [[nodiscard]] std::vector<YamlNode> items() const;

  [[nodiscard]] std::string text() const;
  /// Returns the text of each item. Unlike items(), it accepts an empty list.
  [[nodiscard]] std::vector<std::string> texts() const;
  /// Returns the text in lower case, which must be one of `choices`.
  [[nodiscard]] std::string choice(const std::vector<std::string>& choices) const;
  [[nodiscard]] bool flag() const;
  /// Returns a number from `min` to `max`. A percentage is allowed: "1%" is 0.01.
  [[nodiscard]] double number(double min, double max) const;
  [[nodiscard]] int integer(int min, int max) const;
  [[nodiscard]] Seconds duration() const;
  /// Returns a size of at least 1 MiB. A smaller one most likely lacks its unit.
  [[nodiscard]] Bytes bytes() const;

  /// Returns the folder of the YAML file, from which relative paths start.
  [[nodiscard]] std::filesystem::path folder() const;
  /// Returns the text as an absolute path. A leading "~/" stands for the home folder.
  [[nodiscard]] std::filesystem::path path() const;

  /// Throws InputError with this node's file and line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  YamlNode(std::filesystem::path file, const YAML::Node& node, std::string key, std::size_t line);
  [[noreturn]] void expected(std::string_view what) const;

  std::filesystem::path file_;
  std::shared_ptr<const YAML::Node> node_;
  std::string key_;
  std::size_t line_;
};

/// Returns the result of `action`. An InputError from it is thrown again with the file and line of
/// `node`.
template <class Action>
auto at(const YamlNode& node, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

}  // namespace tourney::base
