#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "orchestrator/fetch/destination.hpp"
#include "orchestrator/fetch/site.hpp"

namespace tourney::orchestrator {

/// An instance as its library lists it.
struct Listing {
  std::string name;
  /// Variables or cities.
  std::int64_t size = 0;
  /// The names of the files that may hold it in a format we read, the preferred one first.
  std::vector<std::string> files;
};

struct Index {
  std::vector<Listing> listings;
  /// The parts of the library that could not be listed, such as "the .atsp instances".
  std::vector<std::string> gaps;
};

/// A public collection of instances: how its site is laid out. A call throws FetchError if
/// one file fails, and std::runtime_error if there is no point in asking for others.
class Library {
 public:
  virtual ~Library() = default;

  /// From the index in the folder, which is fetched if it is not there. Names are not yet checked.
  virtual Index list() = 0;
  /// Fetches the reference values that the folder lacks. It is a failure only if those of the
  /// `wanted` instances are still lacking then.
  virtual void add_references(const std::vector<Listing>& wanted) = 0;
  /// The checked content of a listed file, or nothing if the site lacks it.
  virtual std::optional<std::string> download(const std::string& file,
                                              const std::function<void()>& attend) = 0;
};

/// Both arguments must outlive the library.
std::unique_ptr<Library> open_tsplib(Site& site, const Destination& folder);
std::unique_ptr<Library> open_minlplib(Site& site, const Destination& folder);

}  // namespace tourney::orchestrator
