#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <string_view>

#include "workers/namespace.hpp"

// The XML layer of the OSiL reader.

namespace tourney::workers::minlp {

/// A message shows at most this much of an element's name, which a damaged file can make very long.
inline constexpr std::size_t max_shown_name = 80;

/// Returns an element's name, less any namespace prefix.
std::string_view local_name(pugi::xml_node element);

/// Holds the XML of an OSiL file, and checks each value that it hands out. Every failure is an
/// InputError with the line and column. The text must outlive it.
class OsilDocument {
 public:
  OsilDocument(std::filesystem::path file, std::string_view text);

  [[nodiscard]] pugi::xml_node root() const { return xml_.document_element(); }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }

  /// Refuses an element of another name, or with other attributes: a misspelt one would silently
  /// take its default.
  void expect(pugi::xml_node element, std::string_view name,
              std::initializer_list<std::string_view> attributes) const;

  /// Returns an attribute that must be a finite number. It is required unless there is a default.
  [[nodiscard]] double number(pugi::xml_node element, const char* attribute,
                              std::optional<double> default_value = {}) const;
  /// Returns the finite number between an element's tags.
  [[nodiscard]] double content(pugi::xml_node element) const;
  /// Returns an attribute that must be a finite number or `open`, the infinity that means no bound.
  [[nodiscard]] double bound(pugi::xml_node element, const char* attribute, double default_value,
                             double open) const;
  /// Returns an attribute that must be a whole number from `min` up to but not including `end`.
  [[nodiscard]] std::int64_t whole(pugi::xml_node element, const char* attribute, std::int64_t min,
                                   std::size_t end, std::optional<double> default_value = {}) const;
  /// Returns how often `mult` repeats an element, which must not be more than `room`.
  [[nodiscard]] std::size_t repeats(pugi::xml_node element, std::size_t room) const;
  /// Fails if the element declares a count other than the one found.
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
