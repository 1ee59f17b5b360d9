#include "report.h"

#include <cstdio>
#include <nlohmann/json.hpp>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace spv2wgsl::command {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

std::string Render(const Outcome& outcome, bool as_json) {
  using Json = nlohmann::json;
  if (as_json) {
    return R"({"input":)" +
           Json(outcome.input).dump(-1, ' ', true, Json::error_handler_t::replace) +
           R"(,"status":)" + std::to_string(static_cast<int>(outcome.status)) +
           R"(,"diagnostics":)" + DiagnosticsToJson(outcome.diagnostics) + "}\n";
  }
  std::string text;
  for (const Diagnostic& diagnostic : outcome.diagnostics) {
    text += FormatDiagnostic(diagnostic, outcome.input);
  }
  return text;
}

void Print(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

void ReportNow(const Outcome& outcome, bool as_json) { Print(Render(outcome, as_json)); }

Status ReportUsageError(const Diagnostic& error, bool as_json) {
  ReportNow({error.file.empty() ? kWholeRun : error.file, Status::kUsageOrIo, {error}}, as_json);
  return Status::kUsageOrIo;
}

Report::Report(const Arguments& arguments, size_t jobs)
    : jobs_(jobs),
      as_json_(arguments.json_diagnostics),
      show_summary_(!arguments.out_dir.empty() && !arguments.quiet && !as_json_),
      show_progress_(show_summary_ && isatty(fileno(stderr)) != 0) {}

void Report::Add(size_t job, Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  ++counts_[static_cast<size_t>(outcome.status)];
  if (outcome.status == Status::kTranslated && !outcome.diagnostics.empty()) ++with_warnings_;
  waiting_.emplace(job, std::move(outcome));

  std::string text = show_progress_ ? kEraseLine : "";
  while (const auto next = waiting_.extract(printed_)) {
    text += Render(next.mapped(), as_json_);
    ++printed_;
  }
  if (show_progress_) {
    text += "[" + std::to_string(printed_ + waiting_.size()) + "/" + std::to_string(jobs_) + "]";
  }
  Print(text);
}

Status Report::Finish() {
  if (show_summary_) {
    std::string text = show_progress_ ? kEraseLine : "";
    text +=
        "translated " + std::to_string(Count(Status::kTranslated)) + " of " + std::to_string(jobs_);
    for (const auto& [count, what] :
         {std::pair{with_warnings_, " with warnings"},
          std::pair{Count(Status::kRefused), " refused"},
          std::pair{Count(Status::kUsageOrIo), " not read or written"}}) {
      if (count != 0) text += ", " + std::to_string(count) + what;
    }
    Print(text + "\n");
  }
  if (Count(Status::kUsageOrIo) != 0) return Status::kUsageOrIo;
  return Count(Status::kRefused) != 0 ? Status::kRefused : Status::kTranslated;
}

}  // namespace spv2wgsl::command
