#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "workers/namespace.hpp"

// The lexical layer of the .mod reader.

namespace tourney::workers::minlp {

struct ModToken {
  enum class Kind : std::uint8_t { name, number, string, symbol, end };
  Kind kind = Kind::end;
  std::string_view text;
  std::size_t line = 1;
};

/// Tells whether this is a command after which AMPL reads no further.
inline bool ends_mod_text(const ModToken& word) {
  return word.text == "end" || word.text == "quit" || word.text == "exit";
}

/// Reads the tokens of an AMPL model, and skips blanks and comments. The text must outlive it.
/// Every failure is an InputError with the line.
class ModLexer {
 public:
  ModLexer(std::filesystem::path file, std::string_view text);

  [[nodiscard]] const ModToken& peek() const { return next_; }
  ModToken take();
  /// Takes the next token if it has this text.
  bool accept(std::string_view text);
  /// Takes the next token, which must have this text.
  void expect(std::string_view text);
  /// Takes the next token, which must be a name. `what` describes the name for the message.
  ModToken name(std::string_view what);
  /// Returns the value of a token, which must be a number.
  [[nodiscard]] double number(const ModToken& token) const;

  [[noreturn]] void fail(const ModToken& where, std::string_view cause) const;
  /// Says that `what` should stand where `found` does or, if that is a part of AMPL beyond scalar
  /// models, what to do about it.
  [[noreturn]] void fail_expecting(const ModToken& found, std::string_view what) const;

 private:
  void advance(std::size_t count);
  void skip_blanks();
  ModToken scan();

  std::filesystem::path file_;
  std::string_view rest_;
  std::size_t line_ = 1;
  ModToken next_;
};

}  // namespace tourney::workers::minlp
