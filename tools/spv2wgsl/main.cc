// The spv2wgsl command (docs/command-line.md): a client of the public API that adds files, flags
// and threads.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "arguments.h"
#include "files.h"
#include "plan.h"
#include "report.h"
#include "spv2wgsl/spv2wgsl.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace spv2wgsl::command {
namespace {

Result Convert(const std::string& bytes, const Arguments& arguments) {
  const uint32_t limit = arguments.options.limits.module_bytes;
  if (bytes.size() > limit) {
    return {
        .diagnostics = {{.code = "limit",
                         .message = "the input is longer than the limit module_bytes, which is " +
                                    std::to_string(limit),
                         .hint = "raise it with --limit module_bytes=N"}}};
  }
  if (!arguments.dump_cfg) return TranslateFileContents(bytes, arguments.options);
  CfgDump dump = DumpCfg(bytes, *arguments.dump_cfg, arguments.options);
  return {.ok = dump.ok, .wgsl = std::move(dump.text), .diagnostics = std::move(dump.diagnostics)};
}

std::optional<std::string> Save(const Job& job, const Result& result, bool make_folders) {
  std::vector<Output> outputs = {{job.output, result.wgsl}};
  if (!job.reflection.empty()) outputs.push_back({job.reflection, result.reflection});
  if (make_folders) {
    for (const Output& output : outputs) {
      const std::filesystem::path folder = output.path.parent_path();
      std::error_code error;
      std::filesystem::create_directories(folder, error);
      if (error) return "cannot make the folder " + folder.string() + ": " + error.message();
    }
  }
  return WriteFiles(outputs);
}

Outcome Run(const Job& job, const Arguments& arguments) {
  Outcome outcome{.input = job.input == "-" ? "<stdin>" : job.input.string()};
  std::string bytes;
  auto io_error = ReadFile(job.input, size_t{arguments.options.limits.module_bytes} + 1, bytes);
  if (!io_error) {
    Result result = Convert(bytes, arguments);
    if (result.ok) io_error = Save(job, result, !arguments.out_dir.empty());
    outcome.status = result.ok ? Status::kTranslated : Status::kRefused;
    outcome.diagnostics = std::move(result.diagnostics);
  }
  if (io_error) {
    outcome.status = Status::kUsageOrIo;
    outcome.diagnostics.push_back({.code = "io", .message = *std::move(io_error)});
  }
  return outcome;
}

Status RunAll(const std::vector<Job>& jobs, const Arguments& arguments) {
  Report report(arguments, jobs.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < jobs.size(); i = next++) report.Add(i, Run(jobs[i], arguments));
  };

  std::vector<std::thread> helpers;
  if (jobs.size() > 1) {
    const size_t wanted =
        arguments.jobs != 0 ? arguments.jobs : std::thread::hardware_concurrency();
    while (helpers.size() + 1 < std::min(wanted, jobs.size())) helpers.emplace_back(work);
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  return report.Finish();
}

Status Main(int argc, char** argv) {
  const auto parsed = ParseArguments(argc, argv);
  if (const auto* status = std::get_if<Status>(&parsed)) return *status;
  const auto& arguments = std::get<Arguments>(parsed);

  const auto plan = Plan(arguments);
  if (const auto* error = std::get_if<Diagnostic>(&plan)) {
    return ReportUsageError(*error, arguments.json_diagnostics);
  }
  return RunAll(std::get<std::vector<Job>>(plan), arguments);
}

}  // namespace
}  // namespace spv2wgsl::command

int main(int argc, char** argv) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  return static_cast<int>(spv2wgsl::command::Main(argc, argv));
}
