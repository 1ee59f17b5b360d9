#include "interruption.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace spv2wgsl::command {
namespace {

constexpr int kSignals[] = {
    SIGINT, SIGTERM,
#ifndef _WIN32
    SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
#endif
};

// The handler writes `pending` and then reads `scopes`, and a thread does the reverse. So at least
// one of them sees the other.
std::atomic<int> pending = 0;
std::atomic<int> scopes = 0;

// The parent sees the signal, as it would without a handler.
void Deliver(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void Defer(int number) {
  pending = number;
  if (scopes == 0) Deliver(number);
}

void InstallHandlers() {
  for (const int number : kSignals) {
    // One that the parent ignores, as nohup does, stays ignored.
    if (std::signal(number, Defer) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

void Leave() {
  const bool is_last = --scopes == 0;
  if (pending == 0) return;
  if (is_last) {
    Deliver(pending);
    std::_Exit(128 + pending);  // The first process of a container outlives its own signals.
  }
  while (true) std::this_thread::sleep_for(std::chrono::seconds(1));  // Until the last one leaves.
}

}  // namespace

Uninterrupted::Uninterrupted() {
  static std::once_flag installed;
  std::call_once(installed, InstallHandlers);
  ++scopes;
  if (pending != 0) Leave();
}

Uninterrupted::~Uninterrupted() { Leave(); }

}  // namespace spv2wgsl::command
