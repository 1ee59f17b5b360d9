// Times the stages for the benchmark, and reads no clock otherwise.
#ifndef SPV2WGSL_API_STOPWATCH_H_
#define SPV2WGSL_API_STOPWATCH_H_

#include <chrono>
#include <utility>

#include "api/pipeline.h"

namespace spv2wgsl::api {

class Stopwatch {
 public:
  explicit Stopwatch(StageTimes* times) : times_(times) {
    if (times_ != nullptr) start_ = Clock::now();
  }

  void Lap(std::chrono::nanoseconds StageTimes::*stage) {
    if (times_ == nullptr) return;
    const Clock::time_point now = Clock::now();
    times_->*stage = now - std::exchange(start_, now);
  }

 private:
  using Clock = std::chrono::steady_clock;

  StageTimes* times_;
  Clock::time_point start_;
};

}  // namespace spv2wgsl::api

#endif  // SPV2WGSL_API_STOPWATCH_H_
