#include "base/yaml/yaml_node.hpp"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"

namespace tourney::base {
namespace {

namespace fs = std::filesystem;

std::size_t line_of(const YAML::Mark& mark) { return std::max(mark.line, 0) + 1; }

/// Ends every line with LF, because yaml-cpp does not end a line at a carriage return alone.
std::string with_plain_endings(const fs::path& file, const std::string& text) {
  std::string plain;
  for (Lines lines(file, text); const auto line = lines.next();) plain.append(*line) += '\n';
  return plain;
}

/// Throws an InputError that quotes the faulty line, and names a tab or a no-break space, which are
/// invisible and which yaml-cpp does not mention. If the error lies past the last line, it returns
/// yaml-cpp's message.
std::string explain(const YAML::Exception& error, const fs::path& file, const std::string& text) {
  Lines lines(file, text);
  while (const auto line = lines.next()) {
    const std::string_view indent = line->substr(0, line->find_first_not_of(" \t"));
    if (indent.size() < line->size() && indent.find('\t') != std::string_view::npos) {
      lines.fail("YAML is indented with spaces, but this line has a tab");
    }
    if (lines.number() == line_of(error.mark)) {
      const bool odd_space = line->find("\u00A0") != std::string_view::npos;
      lines.fail(fmt::format("{} in {}{}", error.msg, excerpt(trim(*line)),
                             odd_space ? "; it has a no-break space" : ""));
    }
  }
  return error.msg;
}

}  // namespace

YamlNode::YamlNode(fs::path file, const YAML::Node& node, std::string key, std::size_t line)
    : file_(std::move(file)),
      node_(std::make_shared<YAML::Node>(node)),
      key_(std::move(key)),
      line_(line) {}

YamlNode YamlNode::parse(const fs::path& file, const std::string& text) {
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(with_plain_endings(file, text));
    std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
    if (documents.empty()) throw InputError(file, 1, "the file is empty");
    if (documents.size() > 1) {
      throw InputError(file, line_of(documents[1].Mark()),
                       "a second YAML document starts here; there must be one");
    }
    return {file, documents.front(), "the file", line_of(documents.front().Mark())};
  } catch (const YAML::DeepRecursion& error) {
    throw InputError(file, line_of(error.mark), "nested too deeply");
  } catch (const YAML::Exception& error) {
    throw InputError(file, line_of(error.mark), explain(error, file, text));
  }
}

YamlNode YamlNode::load(const fs::path& file) { return parse(file, read_text(file, largest_file)); }

bool YamlNode::is_map() const { return node_->IsMap(); }
bool YamlNode::is_list() const { return node_->IsSequence(); }

std::vector<std::pair<std::string, YamlNode>> YamlNode::entries() const {
  if (!is_map() && !node_->IsNull()) expected("a map of 'key: value'");
  std::vector<std::pair<std::string, YamlNode>> found;
  std::set<std::string> seen;
  for (const auto& entry : *node_) {
    const std::size_t line = line_of(entry.first.Mark());
    const std::string key = YamlNode(file_, entry.first, "a key", line).text();
    found.emplace_back(key, YamlNode(file_, entry.second, key, line));
    if (!seen.insert(key).second) {
      found.back().second.fail(fmt::format("{} is given twice", excerpt(key)));
    }
  }
  return found;
}

void YamlNode::allow(const std::vector<std::string>& keys) const {
  std::set<std::string> seen;
  for (const auto& [key, value] : entries()) {
    if (std::ranges::count(keys, lower_case(key)) == 0) value.fail(unknown_word("key", key, keys));
    if (!seen.insert(lower_case(key)).second) {
      value.fail(fmt::format("{} is given twice", excerpt(key)));
    }
  }
}

std::optional<YamlNode> YamlNode::find(std::string_view key) const {
  for (const auto& [name, value] : entries()) {
    if (lower_case(name) == key) return value;
  }
  return std::nullopt;
}

YamlNode YamlNode::require(std::string_view key, std::string_view example) const {
  const auto found = find(key);
  if (!found) fail(fmt::format("{} needs '{}', as in '{}: {}'", key_, key, key, example));
  return *found;
}

std::vector<YamlNode> YamlNode::items() const {
  if (node_->IsNull() || (is_list() && node_->size() == 0)) fail(key_ + " is empty");
  if (!is_list()) return {*this};
  std::vector<YamlNode> found;
  for (const YAML::Node& item : *node_) found.push_back({file_, item, key_, line_of(item.Mark())});
  return found;
}

std::string YamlNode::text() const {
  if (is_map() && node_->size() == 1 && node_->begin()->second.IsNull()) {
    expected("text; a placeholder needs quotes, as in \"{instance}\"");
  }
  if (!node_->IsScalar()) expected("a single value");
  if (node_->Scalar().find('\0') != std::string::npos) expected("text with no null character");
  return node_->Scalar();
}

std::vector<std::string> YamlNode::texts() const {
  std::vector<std::string> found;
  if (is_list() && node_->size() == 0) return found;
  for (const YamlNode& item : items()) found.push_back(item.text());
  return found;
}

std::string YamlNode::choice(const std::vector<std::string>& choices) const {
  std::string chosen = lower_case(text());
  if (std::ranges::count(choices, chosen) == 0) {
    fail(unknown_word("value", text(), choices, " for " + key_));
  }
  return chosen;
}

bool YamlNode::flag() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(*node_, value)) expected("true or false");
  return value;
}

double YamlNode::number(double min, double max) const {
  const std::string written = text();
  const bool percent = written.ends_with('%');
  const double value =
      parse_number(trim(std::string_view(written).substr(0, written.size() - (percent ? 1 : 0))))
          .value_or(missing) /
      (percent ? 100 : 1);
  if (!(value >= min && value <= max)) {
    expected(fmt::format("a number from {} to {}", min, max));
  }
  return value;
}

int YamlNode::integer(int min, int max) const {
  const auto value = parse_integer(text());
  if (!value || *value < min || *value > max) {
    expected(fmt::format("a whole number from {} to {}", min, max));
  }
  return static_cast<int>(*value);
}

Seconds YamlNode::duration() const {
  const auto value = parse_duration(text());
  if (!value) expected("a time such as 90, 90s, 15m or 1h");
  return *value;
}

Bytes YamlNode::bytes() const {
  const auto value = parse_bytes(text());
  if (!value || value->count < (1 << 20)) expected("a size with a unit, such as 512M or 4G");
  return *value;
}

fs::path YamlNode::folder() const {
  return fs::weakly_canonical(fs::absolute(file_).parent_path());
}

fs::path YamlNode::path() const {
  const std::string written = text();
  const char* const home = std::getenv("HOME");
  return written.starts_with("~/") && home != nullptr ? home / fs::path(written.substr(2))
                                                      : folder() / written;
}

void YamlNode::expected(std::string_view what) const {
  fail(fmt::format("{} must be {}{}", key_, what,
                   node_->IsScalar() ? ", not " + excerpt(node_->Scalar()) : ""));
}

void YamlNode::fail(std::string_view cause) const { throw InputError(file_, line_, cause); }

}  // namespace tourney::base
