#include "results/record/instance.hpp"

#include <algorithm>
#include <cctype>

#include "results/text/words.hpp"

namespace tourney {

Digest Instance::digest() const {
  if (settings.empty()) return content;
  Hasher hasher;
  for (const auto& [key, value] : settings) hasher.text(key).text(value);
  return hasher.integer(content).digest();
}

std::string implied_family(std::string_view name) {
  name.remove_prefix(name.find_last_of('/') + 1);
  const auto* const end = std::ranges::find_if(
      name, [](unsigned char byte) { return std::isalpha(byte) == 0 && byte < 0x80; });
  return lower_case({name.begin(), end});
}

}  // namespace tourney
