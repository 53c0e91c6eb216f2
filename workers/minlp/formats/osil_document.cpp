#include "workers/minlp/formats/osil_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "base/text/input_error.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "base/values/units.hpp"

namespace tourney::workers::minlp {

std::string_view local_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

OsilDocument::OsilDocument(std::filesystem::path file, std::string_view text)
    : file_(std::move(file)), text_(text) {
  const pugi::xml_parse_result result =
      xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    fail_at(result.offset,
            fmt::format("malformed or truncated XML: {}", lower_case(result.description())));
  }
  if (root().next_sibling()) fail(root().next_sibling(), "it follows the end of the instance");
}

void OsilDocument::expect(pugi::xml_node element, std::string_view name,
                          std::initializer_list<std::string_view> attributes) const {
  if (local_name(element) != name) fail(element, fmt::format("expected <{}> here", name));
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view key = attribute.name();
    if (std::ranges::find(attributes, key) == attributes.end()) {
      fail(element, unknown_word("attribute", key, {attributes.begin(), attributes.end()}));
    }
    if (element.attribute(attribute.name()) != attribute) {
      fail(element, fmt::format("{} is given twice", key));
    }
  }
}

double OsilDocument::finite(pugi::xml_node element, std::string_view what,
                            std::string_view text) const {
  const double value = parse_number(trim(text)).value_or(missing);
  if (!std::isfinite(value)) {
    fail(element, fmt::format("{} must be a finite number, not {}", what, excerpt(text)));
  }
  return value;
}

double OsilDocument::number(pugi::xml_node element, const char* attribute,
                            std::optional<double> default_value) const {
  if (const auto given = element.attribute(attribute)) {
    return finite(element, attribute, given.value());
  }
  if (!default_value) fail(element, fmt::format("the attribute {} is missing", attribute));
  return *default_value;
}

double OsilDocument::content(pugi::xml_node element) const {
  if (element.first_child() != element.last_child()) fail(element, "it must hold one number");
  return finite(element, "its content", element.child_value());
}

double OsilDocument::bound(pugi::xml_node element, const char* attribute, double default_value,
                           double open) const {
  if (parse_number(trim(element.attribute(attribute).value())) == open) return open;
  return number(element, attribute, default_value);
}

std::int64_t OsilDocument::whole(pugi::xml_node element, const char* attribute, std::int64_t min,
                                 std::size_t end, std::optional<double> default_value) const {
  const double value = number(element, attribute, default_value);
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value >= static_cast<double>(end)) {
    fail(element, fmt::format("{} must be a whole number from {} to {}, not {}", attribute, min,
                              static_cast<std::int64_t>(end) - 1, value));
  }
  return static_cast<std::int64_t>(value);
}

std::size_t OsilDocument::repeats(pugi::xml_node element, std::size_t room) const {
  if (number(element, "mult", 1) > static_cast<double>(room)) {
    fail(element, fmt::format("too many: there is room for {} more within the limit", room));
  }
  return whole(element, "mult", 1, room + 1, 1);
}

void OsilDocument::check_count(pugi::xml_node element, const char* attribute,
                               std::size_t found) const {
  const double declared = number(element, attribute, static_cast<double>(found));
  if (declared != static_cast<double>(found)) {
    fail(element, fmt::format("{} is {}, but there are {}", attribute, declared, found));
  }
}

void OsilDocument::fail(pugi::xml_node where, std::string_view cause) const {
  const bool element = where.type() == pugi::node_element;
  fail_at(where.offset_debug() - (element ? 1 : 0),
          element ? fmt::format("<{}>: {}", local_name(where).substr(0, max_shown_name), cause)
                  : fmt::format("the text {}: {}", excerpt(trim(where.value())), cause));
}

void OsilDocument::fail_at(std::ptrdiff_t offset, std::string_view cause) const {
  Lines lines(file_, text_.substr(0, std::max<std::ptrdiff_t>(offset, 0) + 1));
  std::size_t column = 1;
  while (const auto line = lines.next()) column = std::max<std::size_t>(1, line->size());
  lines.fail(fmt::format("at column {}: {}", column, cause));
}

}  // namespace tourney::workers::minlp
