#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

// This file downloads files with libcurl, and tries again after faults that tend to pass.

namespace tourney::orchestrator {

/// A FetchError means that one file could not be had, or is not what its name promises. Others may
/// be fine.
class FetchError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An Outage is a fault of a kind that usually passes, but that outlasted every retry.
class Outage : public FetchError {
 public:
  using FetchError::FetchError;
};

/// A Site is a web server. It is spoken to only in HTTP or HTTPS, and over one connection where it
/// allows that.
class Site {
 public:
  /// A try ends after `timeout` with no data. Throws InputError unless `address` is HTTP or HTTPS.
  Site(std::string address, Seconds timeout);

  /// Returns the whole body of a file, or nothing if the server has no such file. It throws
  /// FetchError if the file cannot be had or is larger than `limit`, and std::runtime_error once a
  /// stop is requested. `on_progress` is called about once a second or more during a transfer.
  std::optional<std::string> find(const std::string& path, Bytes limit,
                                  const std::function<void()>& on_progress = {});
  /// Does the same as `find` for a file that must be there, and announces it on standard error.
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
