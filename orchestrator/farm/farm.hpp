#pragma once

#include <filesystem>
#include <memory>

#include "orchestrator/farm/coordinator.hpp"
#include "orchestrator/farm/farm_options.hpp"
#include "orchestrator/farm/local_transport.hpp"
#include "orchestrator/farm/mpi_transport.hpp"

namespace tourney::orchestrator {

/// This process's part in the farm: under an MPI launcher, one rank of it; else all of it.
class Farm {
 public:
  explicit Farm(const FarmOptions& options);
  Farm(const Farm&) = delete;
  Farm& operator=(const Farm&) = delete;
  /// On the coordinator, dismisses the workers, however the command went.
  ~Farm();

  [[nodiscard]] bool is_coordinator() const { return !mpi_ || mpi_->rank() == 0; }

  /// On any other rank: works until it is dismissed, or nobody holds the results file any more.
  void serve(const std::filesystem::path& results);

  /// On the coordinator. The first call starts the workers of this process, as many as can each
  /// have `threads` cores.
  Coordinator& coordinator(int threads = 1);
  /// After that: the least share of its host's memory that any worker has. As the default limit of
  /// all runs, it keeps their outcomes from depending on where they land.
  [[nodiscard]] Bytes memory_share() const { return memory_share_; }

 private:
  [[nodiscard]] WorkerSettings worker_settings(int neighbours) const;

  FarmOptions options_;
  Stopwatch clock_;
  Bytes memory_share_;
  std::unique_ptr<MpiSession> mpi_;
  std::unique_ptr<LocalHub> local_;
  std::unique_ptr<Hub> ranks_;
  std::unique_ptr<Coordinator> coordinator_;
};

}  // namespace tourney::orchestrator
