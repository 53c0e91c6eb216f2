#include "workers/minlp/formats/mod_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::workers::minlp {
namespace {

bool is_mod_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_mod_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

template <class Belongs>
std::size_t end_of_run(std::string_view text, std::size_t from, const Belongs& belongs) {
  while (from < text.size() && belongs(text[from])) ++from;
  return from;
}

std::size_t mod_number_length(std::string_view text) {
  std::size_t end = end_of_run(text, 0, is_mod_digit);
  if (text.substr(end).starts_with('.')) end = end_of_run(text, end + 1, is_mod_digit);
  if (text.substr(end, 1).find_first_of("eEdD") != 0) return end;
  const std::size_t digits = end + (text.substr(end + 1, 1).find_first_of("+-") == 0 ? 2 : 1);
  const std::size_t after = end_of_run(text, digits, is_mod_digit);
  return after > digits ? after : end;
}

std::size_t mod_symbol_length(std::string_view text) {
  for (const std::string_view pair : {"<=", ">=", "==", ":=", "**", "<>", "!="}) {
    if (text.starts_with(pair)) return 2;
  }
  // A character of several bytes stays whole, for messages.
  return end_of_run(text, 1, [](char byte) { return (byte & 0xC0) == 0x80; });
}

}  // namespace

ModLexer::ModLexer(std::filesystem::path file, std::string_view text)
    : file_(std::move(file)), rest_(text) {
  take();
}

void ModLexer::advance(std::size_t count) {
  for (count = std::min(count, rest_.size()); count > 0; --count, rest_.remove_prefix(1)) {
    if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_;
  }
}

void ModLexer::skip_blanks() {
  while (true) {
    advance(rest_.find_first_not_of(" \t\r\n\f\v"));
    if (rest_.starts_with('#')) {
      advance(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) throw InputError(file_, line_, "this comment has no */");
      advance(end + 2);
    } else {
      return;
    }
  }
}

ModToken ModLexer::scan() {
  using Kind = ModToken::Kind;
  skip_blanks();
  if (rest_.empty()) return {Kind::end, "", next_.line};
  const auto token = [&](Kind kind, std::size_t length) {
    const ModToken found{kind, rest_.substr(0, length), line_};
    rest_.remove_prefix(length);
    return found;
  };
  const char first = rest_[0];
  if (rest_.starts_with("s.t.")) return token(Kind::symbol, 4);
  if (is_mod_letter(first)) {
    return token(Kind::name, end_of_run(rest_, 1, [](char letter) {
                   return is_mod_letter(letter) || is_mod_digit(letter);
                 }));
  }
  if (is_mod_digit(first) || (first == '.' && rest_.size() > 1 && is_mod_digit(rest_[1]))) {
    return token(Kind::number, mod_number_length(rest_));
  }
  if (first != '"' && first != '\'') return token(Kind::symbol, mod_symbol_length(rest_));
  // A backslash carries a string over the end of a line.
  for (std::size_t end = 1; end < rest_.size(); ++end) {
    if (rest_[end] == first) {
      const ModToken found{Kind::string, rest_.substr(0, end + 1), line_};
      advance(end + 1);
      return found;
    }
    if (rest_.substr(end).starts_with("\\\r\n")) ++end;
    if ((rest_[end] == '\n' || rest_[end] == '\r') && rest_[end - 1] != '\\') break;
    if (rest_.substr(end).starts_with("\r\n")) ++end;
  }
  throw InputError(file_, line_, "this string has no closing quote");
}

ModToken ModLexer::take() { return std::exchange(next_, scan()); }

bool ModLexer::accept(std::string_view text) {
  if (next_.text != text) return false;
  take();
  return true;
}

void ModLexer::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(next_, excerpt(text));
}

ModToken ModLexer::name(std::string_view what) {
  if (next_.kind != ModToken::Kind::name) fail_expecting(next_, what);
  return take();
}

double ModLexer::number(const ModToken& token) const {
  if (token.kind != ModToken::Kind::number) fail_expecting(token, "a number or a variable");
  std::string text(token.text);
  std::ranges::replace_if(
      text, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');
  const auto value = parse_number(text);
  if (!value) fail(token, fmt::format("{} is out of range", excerpt(token.text)));
  return *value;
}

void ModLexer::fail(const ModToken& where, std::string_view cause) const {
  throw InputError(file_, where.line, cause);
}

void ModLexer::fail_expecting(const ModToken& found, std::string_view what) const {
  static const std::set<std::string_view> beyond_scalar{
      "{",    "[",        "set",       "symbolic",   "sum",   "prod",    "in",
      "if",   "for",      "repeat",    "include",    "table", "fix",     "unfix",
      "drop", "restore",  "objective", "node",       "arc",   "problem", "check",
      "or",   "function", "and",       "complements"};
  if (found.kind == ModToken::Kind::end) {
    fail(found, fmt::format("the file ends where {} should follow", what));
  }
  if (beyond_scalar.contains(found.text)) {
    fail(found, fmt::format("{} is beyond scalar AMPL, which has no sets, strings, indexing or "
                            "scripts; write an .nl file from AMPL ('write gmodel;') or Pyomo "
                            "(model.write('model.nl')) and use that",
                            excerpt(found.text)));
  }
  fail(found, fmt::format("expected {}, not {}", what, excerpt(found.text)));
}

}  // namespace tourney::workers::minlp
