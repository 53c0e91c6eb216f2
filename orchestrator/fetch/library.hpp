#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orchestrator/fetch/destination.hpp"
#include "orchestrator/fetch/site.hpp"

// To add a library, implement `Library` and list it in `known_libraries` in fetch.cpp.

namespace tourney::orchestrator {

/// A Listing is an instance as its library lists it.
struct Listing {
  std::string name;
  /// The size counts variables or cities.
  std::int64_t size = 0;
  /// These files may hold it in a format that tourney reads. The preferred one is first.
  std::vector<std::string> files;
};

struct Index {
  std::vector<Listing> listings;
  /// These parts of the library could not be listed. An example is "the .atsp instances".
  std::vector<std::string> gaps;
};

/// A Library knows how the site of a public collection of instances is laid out. A call throws
/// FetchError if one file fails, and std::runtime_error if there is no point in asking for others.
class Library {
 public:
  virtual ~Library() = default;

  /// Lists the instances from the index in the folder, which is fetched if it is not there. The
  /// names are the server's, and have not been checked with `is_plain_name`.
  virtual Index list() = 0;
  /// Fetches the reference values that the folder lacks. It is a failure only if those of the
  /// `wanted` instances are still lacking then.
  virtual void add_references(const std::vector<Listing>& wanted) = 0;
  /// Returns the checked content of a listed file, or nothing if the site lacks it. It may call
  /// `on_progress` while it waits.
  virtual std::optional<std::string> download(const std::string& file,
                                              const std::function<void()>& on_progress) = 0;
};

/// Both arguments must outlive the library.
std::unique_ptr<Library> open_tsplib(Site& site, const Destination& folder);
std::unique_ptr<Library> open_minlplib(Site& site, const Destination& folder);

}  // namespace tourney::orchestrator
