#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "orchestrator/farm/worker.hpp"

namespace tourney::orchestrator {

/// A LocalHub runs workers, numbered from 0, as threads of this process, and passes messages to
/// them without encoding. Their solvers are still child processes.
class LocalHub : public Hub {
 public:
  LocalHub(int workers, WorkerSettings settings);
  /// Dismisses the workers, which kill what they are running, and waits for them.
  ~LocalHub() override;

  std::optional<Request> receive(Seconds patience) override { return requests_.take(patience); }
  void reply(WorkerId worker, Reply reply) override { replies_[worker].put(std::move(reply)); }

 private:
  /// A Mailbox is a queue that any thread may fill and one thread empties.
  template <class Message>
  class Mailbox {
   public:
    void put(Message message) {
      {
        const std::lock_guard lock(mutex_);
        messages_.push_back(std::move(message));
      }
      filled_.notify_one();
    }

    std::optional<Message> take(Seconds patience) {
      std::unique_lock lock(mutex_);
      if (messages_.empty() && patience > Seconds(0)) filled_.wait_for(lock, patience);
      if (messages_.empty()) return std::nullopt;
      Message message = std::move(messages_.front());
      messages_.pop_front();
      return message;
    }

   private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::deque<Message> messages_;
  };
  class LocalLink;

  Mailbox<Request> requests_;
  std::vector<Mailbox<Reply>> replies_;
  std::vector<std::jthread> threads_;
};

}  // namespace tourney::orchestrator
