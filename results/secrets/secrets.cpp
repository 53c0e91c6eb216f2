#include "results/secrets/secrets.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "base/values/digest.hpp"

namespace tourney::results {
namespace {

/// Shorter values, such as "1" or "true", are not keys, and turn up in any log by chance.
constexpr std::size_t shortest_secret = 6;

}  // namespace

std::string concealed(std::string_view value) {
  return fmt::format("digest-{:016x}", Hasher().text(value).digest());
}

void Secrets::add(const std::map<std::string, std::string>& environment) {
  static const RE2 placeholder(R"(\{[a-z_]+\})", RE2::Latin1);
  for (const auto& variable : environment) {
    std::string value = variable.second;
    RE2::GlobalReplace(&value, placeholder, "\n");
    for (const std::string_view piece : split_words(value, "\r\n")) {
      if (piece.size() >= shortest_secret && std::ranges::count(texts_, piece) == 0) {
        texts_.emplace_back(piece);
      }
    }
  }
  // The longest are masked first, because one secret may contain another.
  std::ranges::sort(texts_, std::greater(), &std::string::size);
}

void Secrets::mask(std::string& text) const {
  for (const std::string& secret : texts_) {
    for (std::size_t at = text.find(secret); at != std::string::npos;
         at = text.find(secret, at + secret.size())) {
      text.replace(at, secret.size(), secret.size(), '*');
    }
  }
}

}  // namespace tourney::results
