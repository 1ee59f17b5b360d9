// The spv2wgsl command (docs/command-line.md): a client of the public API that adds files, flags
// and threads.
#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <iterator>
#include <new>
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
#include "spv2wgsl/declarations.h"
#include "spv2wgsl/spv2wgsl.h"
#include "unmatched.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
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
  if (!arguments.dump_cfg && !arguments.dump_after)
    return TranslateFileContents(bytes, arguments.options);
  CfgDump dump = arguments.dump_cfg ? DumpCfg(bytes, *arguments.dump_cfg, arguments.options)
                                    : DumpModule(bytes, *arguments.dump_after, arguments.options);
  return {.ok = dump.ok, .wgsl = std::move(dump.text), .diagnostics = std::move(dump.diagnostics)};
}

std::optional<std::string> Save(const Job& job, const Result& result, bool make_folders) {
  std::vector<Output> outputs = job.outputs;
  outputs[0].bytes = result.wgsl;
  if (outputs.size() > 1) outputs[1].bytes = result.reflection;
  if (make_folders) {
    for (const Output& output : outputs) {
      const std::filesystem::path folder = output.name.parent_path();
      std::error_code error;
      std::filesystem::create_directories(folder, error);
      if (error) return "cannot make the folder " + folder.string() + ": " + error.message();
    }
  }
  return WriteFiles(outputs);
}

std::optional<std::string> ReadInput(const Job& job, const Options& options, std::string& bytes) {
  if (!job.contents) return ReadFile(job.input, size_t{options.limits.module_bytes} + 1, bytes);
  bytes = *job.contents;
  return std::nullopt;
}

std::string NameOf(const Job& job) { return job.input == "-" ? "<stdin>" : job.input.string(); }

// This precedes all translation, so that a run which --strict refuses writes nothing.
std::vector<Diagnostic> FindUnmatchedFlags(std::vector<Job>& jobs, const Arguments& arguments) {
  UnmatchedFlags flags(arguments.flags);
  for (Job& job : jobs) {
    if (flags.empty()) break;
    std::string bytes;
    if (ReadInput(job, arguments.options, bytes)) continue;
    if (const auto declarations = ListDeclarations(bytes, arguments.options))
      flags.Match(*declarations);
    if (Places().OfInput(job.input).is_stream) job.contents = std::move(bytes);
  }
  using enum Diagnostic::Severity;
  return flags.Diagnose(arguments.options.strict ? kError : kWarning);
}

Diagnostic OutOfMemory() { return {.code = "memory", .message = "out of memory"}; }

// `diagnostics` are those that the job has already.
Outcome Run(const Job& job, const Arguments& arguments,
            const std::vector<Diagnostic>& diagnostics) {
  Outcome outcome{.input = NameOf(job), .diagnostics = diagnostics};
  std::optional<Diagnostic> failure;
  try {
    std::string bytes;
    auto io_error = ReadInput(job, arguments.options, bytes);
    if (!io_error) {
      Result result = Convert(bytes, arguments);
      if (result.ok) io_error = Save(job, result, !arguments.out_dir.empty());
      outcome.status = result.ok ? Status::kTranslated : Status::kRefused;
      std::ranges::move(result.diagnostics, std::back_inserter(outcome.diagnostics));
    }
    if (io_error) failure = {.code = "io", .message = *std::move(io_error)};
  } catch (const std::bad_alloc&) {
    failure = OutOfMemory();
  }
  if (failure) {
    outcome.status = Status::kUsageOrIo;
    outcome.diagnostics.push_back(*std::move(failure));
  }
  return outcome;
}

Status RunAll(const std::vector<Job>& jobs, const Arguments& arguments,
              const std::vector<Diagnostic>& diagnostics) {
  Report report(arguments, jobs.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < jobs.size(); i = next++)
      report.Add(i, Run(jobs[i], arguments, diagnostics));
  };

  std::vector<std::thread> helpers;
  if (jobs.size() > 1) {
    const size_t wanted =
        arguments.jobs != 0 ? arguments.jobs : std::thread::hardware_concurrency();
    try {
      while (helpers.size() + 1 < std::min(wanted, jobs.size())) helpers.emplace_back(work);
    } catch (const std::exception&) {
      // The system allows no more threads. Those that started, and this one, do all the jobs.
    }
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  return report.Finish();
}

Status Execute(const Arguments& arguments) {
  const bool as_json = arguments.json_diagnostics;
  Plan plan = MakePlan(arguments);
  for (const Outcome& skipped : plan.skipped) ReportNow(skipped, as_json);
  if (plan.error) return ReportUsageError(*plan.error, as_json);

  const std::vector<Diagnostic> unmatched = FindUnmatchedFlags(plan.jobs, arguments);
  const bool is_batch = !arguments.out_dir.empty();
  if (!unmatched.empty() && arguments.options.strict) {
    ReportNow({is_batch ? kWholeRun : NameOf(plan.jobs[0]), Status::kRefused, unmatched}, as_json);
    return Status::kRefused;
  }
  // With one input there is one line of JSON.
  if (!is_batch) return RunAll(plan.jobs, arguments, unmatched);
  if (!unmatched.empty()) ReportNow({kWholeRun, Status::kTranslated, unmatched}, as_json);
  return RunAll(plan.jobs, arguments, {});
}

Status Main(int argc, char** argv) {
  const auto parsed = ParseArguments(argc, argv);
  if (const auto* status = std::get_if<Status>(&parsed)) return *status;
  const auto& arguments = std::get<Arguments>(parsed);
  try {
    return Execute(arguments);
  } catch (const std::bad_alloc&) {
    return ReportUsageError(OutOfMemory(), arguments.json_diagnostics);
  }
}

}  // namespace
}  // namespace spv2wgsl::command

int main(int argc, char** argv) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#else
  // If a standard stream is closed, an output file would get its number, and the messages for it.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
#endif
  return static_cast<int>(spv2wgsl::command::Main(argc, argv));
}
