#pragma once

#include <memory>

#include "orchestrator/farm/messages.hpp"

namespace tourney::orchestrator {

/// Whether an MPI launcher started this process. Throws InputError for one of several tasks of an
/// `srun` that gives them no way to find each other.
bool under_mpi_launcher();

/// The rank that the launcher gave this process, known without starting MPI; 0 with no launcher.
int launcher_rank();

/// Owns MPI for this process. The farm makes no collective call after its start, so no rank
/// ever waits for a dead one. For use by one thread.
class MpiSession {
 public:
  MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int ranks_on_host() const { return ranks_on_host_; }

  /// Collective, for one run that is spread over the ranks. All give a list of one length, and get
  /// the lexicographically least.
  void take_min(std::vector<std::int64_t>& words) const;
  /// Collective: the least, over the hosts, of the memory of one ÷ its ranks.
  [[nodiscard]] Bytes min_memory_share() const;
  /// Collective.
  [[nodiscard]] double sum(double value) const;

  /// Some rank was not dismissed. Ending without finalising makes the launcher end that one too.
  void leave_abruptly() { abrupt_ = true; }

  /// For a rank other than 0.
  [[nodiscard]] static std::unique_ptr<Link> link();
  /// For rank 0: it serves the other ranks, and worker 0 through `own`, which must outlive it.
  [[nodiscard]] static std::unique_ptr<Hub> hub(Hub& own);

 private:
  int rank_ = 0;
  int size_ = 1;
  int ranks_on_host_ = 1;
  bool abrupt_ = false;
};

std::string mpi_version();

}  // namespace tourney::orchestrator
