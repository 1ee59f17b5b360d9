// Everything that the command prints on standard error: diagnostics, progress and the summary.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_REPORT_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_REPORT_H_

#include <array>
#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "arguments.h"

namespace spv2wgsl::command {

// The `input` of an outcome that belongs to no one file.
inline constexpr const char* kWholeRun = "spv2wgsl";

struct Outcome {
  std::string input;
  Status status = Status::kTranslated;
  std::vector<Diagnostic> diagnostics;
};

// For what is not the outcome of a job, and so is not counted.
void ReportNow(const Outcome& outcome, bool as_json);
Status ReportUsageError(const Diagnostic& error, bool as_json);

// Takes outcomes from any thread in any order and prints them in the jobs' order, so that a run's
// messages do not depend on timing.
class Report {
 public:
  Report(const Arguments& arguments, size_t jobs);

  void Add(size_t job, Outcome outcome);
  // Prints the summary, and returns the worst status.
  Status Finish();

 private:
  size_t Count(Status status) const { return counts_[static_cast<size_t>(status)]; }

  const size_t jobs_;
  const bool as_json_;
  const bool show_summary_;
  const bool show_progress_;

  std::mutex mutex_;
  std::map<size_t, Outcome> waiting_;
  size_t printed_ = 0;
  size_t with_warnings_ = 0;
  std::array<size_t, 3> counts_ = {};
};

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_REPORT_H_
