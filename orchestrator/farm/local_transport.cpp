#include "orchestrator/farm/local_transport.hpp"

#include <optional>

namespace tourney::orchestrator {
namespace {

/// Asking costs a thread next to nothing, and a busy worker hears of its dismissal only when it
/// asks.
constexpr Seconds thread_heartbeat{0.2};

}  // namespace

class LocalHub::LocalLink : public Link {
 public:
  LocalLink(LocalHub& hub, WorkerId worker) : hub_(hub), worker_(worker) {}
  void send(Request request) override { hub_.requests_.put(std::move(request)); }
  std::optional<Reply> receive(Seconds patience) override {
    return hub_.replies_[worker_].take(patience);
  }

 private:
  LocalHub& hub_;
  WorkerId worker_;
};

LocalHub::LocalHub(int workers, WorkerSettings settings) : replies_(workers) {
  settings.heartbeat = thread_heartbeat;
  for (settings.id = 0; settings.id < workers; ++settings.id) {
    threads_.emplace_back([this, settings] {
      LocalLink link(*this, settings.id);
      work(link, settings);
    });
  }
}

LocalHub::~LocalHub() {
  for (Mailbox<Reply>& mailbox : replies_) mailbox.put({.dismissed = true});
}

}  // namespace tourney::orchestrator
