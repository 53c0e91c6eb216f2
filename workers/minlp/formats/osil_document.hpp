#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// An element's name, less any namespace prefix.
std::string_view local_name(pugi::xml_node element);

/// The XML of an OSiL file, and checked access to its values. Every failure is an InputError with
/// the line and column. The text must outlive it.
class OsilDocument {
 public:
  OsilDocument(std::filesystem::path file, std::string_view text);

  [[nodiscard]] pugi::xml_node root() const { return xml_.document_element(); }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }

  /// Refuses an element of another name, or with other attributes: a misspelt one would silently
  /// take its default.
  void expect(pugi::xml_node element, std::string_view name,
              std::initializer_list<std::string_view> attributes) const;

  /// A finite number. The attribute is required unless there is a fallback.
  [[nodiscard]] double number(pugi::xml_node element, const char* attribute,
                              std::optional<double> default_value = {}) const;
  /// The finite number between an element's tags.
  [[nodiscard]] double content(pugi::xml_node element) const;
  /// A finite number, or else `open`, which is the infinity that is no bound.
  [[nodiscard]] double bound(pugi::xml_node element, const char* attribute, double default_value,
                             double open) const;
  /// A whole number from `min` up to but not including `end`.
  [[nodiscard]] std::int64_t whole(pugi::xml_node element, const char* attribute, std::int64_t min,
                                   std::size_t end, std::optional<double> default_value = {}) const;
  /// How many times an element stands, if `room` more are allowed.
  [[nodiscard]] std::size_t repeats(pugi::xml_node element, std::size_t room) const;
  /// Holds a count that the element may declare against the one found.
  void check_count(pugi::xml_node element, const char* attribute, std::size_t found) const;

  [[noreturn]] void fail(pugi::xml_node where, std::string_view cause) const;

 private:
  [[nodiscard]] double finite(pugi::xml_node element, std::string_view what,
                              std::string_view text) const;
  [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view cause) const;

  std::filesystem::path file_;
  std::string_view text_;
  pugi::xml_document xml_;
};

}  // namespace tourney::workers::minlp
