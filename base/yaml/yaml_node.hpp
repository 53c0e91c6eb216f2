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

namespace YAML {
class Node;
}

namespace tourney::base {

/// A value in a YAML file. It knows where it stands, so every complaint is an InputError with the
/// file, the line and the key.
class YamlNode {
 public:
  static constexpr std::size_t largest_file = 16 << 20;

  static YamlNode parse(const std::filesystem::path& file, const std::string& text);
  static YamlNode load(const std::filesystem::path& file);

  [[nodiscard]] bool is_map() const;
  [[nodiscard]] bool is_list() const;

  /// The keys of a map, as written and in order, with their values. An empty value is an empty map.
  [[nodiscard]] std::vector<std::pair<std::string, YamlNode>> entries() const;
  /// Refuses any key that is not one of `keys`, in whatever letter case.
  void allow(const std::vector<std::string>& keys) const;
  [[nodiscard]] std::optional<YamlNode> find(std::string_view key) const;
  [[nodiscard]] YamlNode require(std::string_view key, std::string_view example) const;
  /// The items of a list; any other value is a list of one.
  [[nodiscard]] std::vector<YamlNode> items() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] std::string choice(const std::vector<std::string>& choices) const;
  [[nodiscard]] bool flag() const;
  /// "1%" is 0.01.
  [[nodiscard]] double number(double min, double max) const;
  [[nodiscard]] int integer(int min, int max) const;
  [[nodiscard]] Seconds duration() const;
  [[nodiscard]] Bytes bytes() const;

  /// The folder of its file, which relative paths start from.
  [[nodiscard]] std::filesystem::path folder() const;
  /// Its text as an absolute path.
  [[nodiscard]] std::filesystem::path path() const;

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  YamlNode(std::filesystem::path file, const YAML::Node& node, std::string key, std::size_t line);
  [[noreturn]] void expected(std::string_view what) const;

  std::filesystem::path file_;
  std::shared_ptr<const YAML::Node> node_;
  std::string key_;
  std::size_t line_;
};

/// Does `action`, and gives an error from it the place of `node`.
template <class Action>
auto at(const YamlNode& node, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

}  // namespace tourney::base
