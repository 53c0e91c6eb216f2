#include "workers/clp/abort_guard.hpp"

#include <csetjmp>
#include <csignal>

// A handler for SIGABRT jumps back to the guarded call on the same thread. SA_NODEFER keeps the
// signal unblocked after that jump, so that the guard works again.

namespace tourney::workers {
namespace {

thread_local std::jmp_buf* way_out = nullptr;

/// Outside a guarded call this returns, and abort() goes on to end the process.
void on_abort(int /*signal*/) {
  if (way_out != nullptr) std::longjmp(*way_out, 1);
}

}  // namespace

bool completes(const std::function<void()>& work) {
  [[maybe_unused]] static const int installed = [] {
    struct sigaction action {};
    action.sa_handler = on_abort;
    action.sa_flags = SA_NODEFER;
    return ::sigaction(SIGABRT, &action, nullptr);
  }();
  struct Guarded {
    ~Guarded() { way_out = nullptr; }
  } const guarded;
  std::jmp_buf here;
  if (setjmp(here) != 0) return false;
  way_out = &here;
  work();
  return true;
}

}  // namespace tourney::workers
