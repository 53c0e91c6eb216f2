#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// One file could not be had, or is not what its name promises. Others may be fine.
class FetchError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A FetchError of a kind that passes, and that outlasted every retry.
class Outage : public FetchError {
 public:
  using FetchError::FetchError;
};

/// A web server, spoken to in HTTP or HTTPS only, over one connection where it allows that.
class Site {
 public:
  /// A try ends after `timeout` with no data. Throws InputError unless `address` is HTTP or HTTPS.
  Site(std::string address, Seconds timeout);

  /// The whole body of a file, or nothing if the server has no such file. Throws FetchError, or
  /// std::runtime_error once a stop is requested. `attend` is called about once a second at least.
  std::optional<std::string> find(const std::string& path, Bytes limit,
                                  const std::function<void()>& attend = {});
  /// As find, for a file that must be there; it is announced on standard error.
  std::string get(const std::string& path, Bytes limit);

  [[nodiscard]] std::string url(const std::string& path) const { return address_ + path; }

 private:
  std::string address_;
  Seconds timeout_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

/// Throws std::runtime_error if a signal has asked us to stop.
void heed_stop_request();

}  // namespace tourney::orchestrator
