#include "orchestrator/farm/local_transport.hpp"

#include <optional>

namespace tourney::orchestrator {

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
  // Asking costs nothing here, and a busy worker hears of its dismissal only when it asks.
  settings.heartbeat = Seconds(0.2);
  for (settings.id = 0; settings.id < workers; ++settings.id) {
    threads_.emplace_back([this, settings] {
      LocalLink link(*this, settings.id);
      work(link, settings);
    });
  }
}

LocalHub::~LocalHub() {
  for (Mailbox<Reply>& mailbox : replies_) mailbox.put({{}, true});
}

}  // namespace tourney::orchestrator
