#pragma once

#include <cstddef>

#include "workers/namespace.hpp"

// What the readers of OSiL and .mod refuse. MINLPLib's largest instances have about a million
// variables and constraints, and 3.5 million entries in their Jacobian.

namespace tourney::workers::minlp {

/// In bytes, unpacked. It also keeps the number of nodes within a NodeId.
inline constexpr std::size_t largest_model_text = std::size_t{2} << 30;

/// Of variables, and of constraints.
inline constexpr std::size_t max_declarations = 20'000'000;

/// Of operators and parentheses that are open at once.
inline constexpr std::size_t deepest_nesting = 100'000;

/// OSiL's `mult` repeats an element. These keep what it makes in proportion to the file's bytes.
constexpr std::size_t max_repeated_declarations(std::size_t bytes) { return 1'000'000 + bytes; }
constexpr std::size_t max_matrix_entries(std::size_t bytes) { return 5'000'000 + 4 * bytes; }

}  // namespace tourney::workers::minlp
