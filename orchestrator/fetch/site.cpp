#include "orchestrator/fetch/site.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

// A transient fault is retried with exponential backoff, or after the server's Retry-After if that
// is longer. The time-out counts silence and not the whole transfer, so a large file on a slow line
// still arrives.

namespace tourney::orchestrator {
namespace {

/// With the default time-out, the pauses between these tries are 1, 2, 4 and 8 s.
constexpr int max_tries = 5;
/// The first pause is the time-out divided by this, up to a limit, so a short time-out fails soon.
constexpr int timeout_per_first_pause = 30;
constexpr Seconds longest_first_pause{1};
/// A server's Retry-After is obeyed only up to this, as a user is waiting.
constexpr Seconds longest_retry_after{120};
/// A longer chain of redirects is taken for a loop.
constexpr long max_redirects = 10;
/// A pause is taken in naps of this length, so that Ctrl-C takes effect at once.
constexpr std::chrono::milliseconds back_off_nap{10};

constexpr long http_ok = 200;
constexpr long http_not_found = 404;
constexpr long http_gone = 410;

/// A Transfer is one try at one file.
struct Transfer {
  Bytes limit;
  Seconds timeout;
  const std::function<void()>& on_progress;

  std::string body = {};
  Stopwatch silence = {};
  CURLcode code = CURLE_OK;
  long status = 0;
  Seconds retry_after{0};
  std::array<char, CURL_ERROR_SIZE> detail = {};
};

/// Takes bytes from libcurl. Returning 0 makes it end the transfer with CURLE_WRITE_ERROR.
std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, Transfer* transfer) {
  if (static_cast<std::int64_t>(transfer->body.size() + count) > transfer->limit.count) return 0;
  transfer->body.append(bytes, count);
  transfer->silence = {};
  return count;
}

int should_give_up(Transfer* transfer, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  if (transfer->on_progress) transfer->on_progress();
  return stop_requested() || transfer->silence.elapsed() > transfer->timeout ? 1 : 0;
}

/// Allows only HTTP and HTTPS, for redirects too.
CURLcode allow_only_http(CURL* curl) {
#if CURL_AT_LEAST_VERSION(7, 85, 0)
  return curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
#else
  return curl_easy_setopt(curl, CURLOPT_PROTOCOLS, long{CURLPROTO_HTTP | CURLPROTO_HTTPS});
#endif
}

void perform(CURL* curl, const std::string& url, Transfer& transfer) {
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer.detail.data());
  transfer.code = curl_easy_perform(curl);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &transfer.status);
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &seconds);
  transfer.retry_after = std::min(Seconds(seconds), longest_retry_after);
}

bool is_transient(const Transfer& transfer) {
  // These say that the request timed out or came too often, or that the server or a gateway failed.
  constexpr std::array statuses{408, 429, 500, 502, 503, 504};
  constexpr std::array codes{CURLE_COULDNT_CONNECT,    CURLE_COULDNT_RESOLVE_HOST,
                             CURLE_OPERATION_TIMEDOUT, CURLE_ABORTED_BY_CALLBACK,
                             CURLE_PARTIAL_FILE,       CURLE_GOT_NOTHING,
                             CURLE_SEND_ERROR,         CURLE_RECV_ERROR,
                             CURLE_SSL_CONNECT_ERROR,  CURLE_HTTP2,
                             CURLE_HTTP2_STREAM};
  return std::ranges::count(statuses, transfer.status) + std::ranges::count(codes, transfer.code) >
         0;
}

std::string fault_of(const Transfer& transfer) {
  switch (transfer.code) {
    case CURLE_OK: return fmt::format("the server answers with HTTP status {}", transfer.status);
    case CURLE_WRITE_ERROR: return "larger than the limit of " + format_bytes(transfer.limit);
    case CURLE_ABORTED_BY_CALLBACK: return "no data for " + format_duration(transfer.timeout);
    case CURLE_UNSUPPORTED_PROTOCOL: return "it leads to something other than HTTP or HTTPS";
    default:
      return transfer.detail[0] != '\0' ? transfer.detail.data()
                                        : curl_easy_strerror(transfer.code);
  }
}

void back_off(Seconds time) {
  for (const Stopwatch clock; clock.elapsed() < time;) {
    heed_stop_request();
    std::this_thread::sleep_for(back_off_nap);
  }
}

}  // namespace

Site::Site(std::string address, Seconds timeout)
    : address_(std::move(address)), timeout_(timeout), curl_(curl_easy_init(), curl_easy_cleanup) {
  const std::string lowered = lower_case(address_);
  if (!lowered.starts_with("http://") && !lowered.starts_with("https://")) {
    throw InputError("--mirror must start with http:// or https://, not " + excerpt(address_));
  }
  if (!address_.ends_with('/')) address_ += '/';
  CURL* const curl = curl_.get();
  if (allow_only_http(curl) != CURLE_OK) throw std::runtime_error("cannot set up libcurl");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, max_redirects);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "tourney/" TOURNEY_VERSION);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "gzip");
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_give_up);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

std::optional<std::string> Site::find(const std::string& path, Bytes limit,
                                      const std::function<void()>& on_progress) {
  Seconds pause = std::min(timeout_ / timeout_per_first_pause, longest_first_pause);
  for (int tries = 1;; ++tries, pause *= 2) {
    Transfer transfer{limit, timeout_, on_progress};
    perform(curl_.get(), url(path), transfer);
    heed_stop_request();
    if (transfer.code == CURLE_OK && transfer.status == http_ok) return std::move(transfer.body);
    if (transfer.status == http_not_found || transfer.status == http_gone) return std::nullopt;
    const std::string fault = fmt::format("{}: {}", url(path), fault_of(transfer));
    if (!is_transient(transfer)) throw FetchError(fault);
    if (tries == max_tries) throw Outage(fmt::format("{}; gave up after {} tries", fault, tries));
    const Seconds wait = std::max(pause, transfer.retry_after);
    notify(fmt::format("{}; trying again in {}", fault, format_duration(wait)));
    back_off(wait);
  }
}

std::string Site::get(const std::string& path, Bytes limit) {
  notify("Fetching " + url(path));
  auto body = find(path, limit);
  if (!body) {
    throw FetchError(url(path) +
                     ": no such file; --mirror can name another copy of the library's site");
  }
  return std::move(*body);
}

void heed_stop_request() {
  if (stop_requested()) throw std::runtime_error("interrupted; the same command fetches the rest");
}

}  // namespace tourney::orchestrator
