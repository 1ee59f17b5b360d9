#include "files.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <system_error>
#include <utility>
#include <vector>

#include "interruption.h"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace spv2wgsl::command {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

std::string Failure(const char* verb, const fs::path& path, std::error_code error) {
  return std::string("cannot ") + verb + " " + path.string() + ": " + error.message();
}

std::error_code WriteAndClose(std::FILE* file, std::string_view bytes) {
  if (file == nullptr) return LastError();
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = LastError();
  if ((file == stdout ? std::fflush(file) : std::fclose(file)) != 0) error = LastError();
  return error;
}

// A descriptor is written where it stands, so that what else goes through it is kept.
std::FILE* OpenStream(const Place& place) {
  if (!place.descriptor) return std::fopen(place.path.string().c_str(), "ab");
  if (*place.descriptor == fileno(stdout)) return stdout;
  const int copy = dup(*place.descriptor);
  return copy >= 0 ? fdopen(copy, "wb") : nullptr;
}

// A file that is written under a temporary name, and removed unless it is committed.
class StagedFile {
 public:
  StagedFile() = default;
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
  }

  std::error_code Write(const fs::path& destination, std::string_view bytes) {
    static std::atomic<uint64_t> serial = 0;
    destination_ = destination;
    std::FILE* file = nullptr;
    while (file == nullptr) {
      fs::path name = destination.parent_path() / (".spv2wgsl-" + std::to_string(getpid()) + "-" +
                                                   std::to_string(serial++) + ".tmp");
      file = std::fopen(name.string().c_str(), "wbx");
      if (file == nullptr && errno != EEXIST) return LastError();
      if (file != nullptr) temporary_ = std::move(name);
    }
    // A name that is too long must fail now, and not after another file has been replaced.
    std::error_code error;
    const fs::file_status old = fs::status(destination_, error);
    std::error_code ignored;
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), ignored);
    const std::error_code unwritten = WriteAndClose(file, bytes);
    return fs::status_known(old) ? unwritten : error;
  }

  std::error_code Commit() {
    std::error_code error;
    if (!temporary_.empty()) fs::rename(temporary_, destination_, error);
    if (!error) temporary_.clear();
    return error;
  }

 private:
  fs::path temporary_;
  fs::path destination_;
};

enum class Pass : uint8_t { kRehearse, kCommit };

std::optional<std::string> ReplaceFiles(std::span<const Output> outputs, Pass pass) {
  const Uninterrupted uninterrupted;
  std::vector<StagedFile> staged(outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].place.is_stream) continue;
    if (const auto error = staged[i].Write(outputs[i].place.path, outputs[i].bytes)) {
      return Failure("write", outputs[i].name, error);
    }
  }
  for (size_t i = 0; i < outputs.size() && pass == Pass::kCommit; ++i) {
    if (const auto error = staged[i].Commit()) return Failure("write", outputs[i].name, error);
  }
  return std::nullopt;
}

std::optional<std::string> WriteStreams(std::span<const Output> outputs) {
  for (const Output& output : outputs) {
    if (!output.place.is_stream) continue;
    if (const auto error = WriteAndClose(OpenStream(output.place), output.bytes)) {
      return Failure("write", output.name == "-" ? "standard output" : output.name, error);
    }
  }
  return std::nullopt;
}

std::string FailureToOpen(const fs::path& path) {
  const std::error_code error = LastError();
  std::error_code not_a_link;
  const fs::path target = fs::read_symlink(path, not_a_link);
  if (not_a_link || error != std::errc::no_such_file_or_directory)
    return Failure("read", path, error);
  return "cannot read " + path.string() + ": it is a symbolic link to " + target.string() +
         ", which does not exist";
}

}  // namespace

std::optional<std::string> ReadFile(const fs::path& path, size_t max_bytes, std::string& bytes) {
  std::FILE* const file = path == "-" ? stdin : std::fopen(path.string().c_str(), "rb");
  if (file == nullptr) return FailureToOpen(path);
  std::array<char, 16384> buffer;
  while (bytes.size() < max_bytes && !std::feof(file) && !std::ferror(file)) {
    const size_t wanted = std::min(buffer.size(), max_bytes - bytes.size());
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, wanted, file));
  }
  std::optional<std::string> failure;
  if (std::ferror(file)) failure = Failure("read", path, LastError());
  if (file != stdin) std::fclose(file);
  return failure;
}

std::optional<std::string> WriteFiles(std::span<const Output> outputs) {
  const auto is_stream = [](const Output& output) { return output.place.is_stream; };
  if (std::ranges::all_of(outputs, is_stream)) return WriteStreams(outputs);
  // A stream cannot be taken back, so the files are tried first. It can also wait for its reader
  // until the process is killed, so no temporary file is kept meanwhile.
  if (std::ranges::any_of(outputs, is_stream)) {
    if (auto failure = ReplaceFiles(outputs, Pass::kRehearse)) return failure;
    if (auto failure = WriteStreams(outputs)) return failure;
  }
  return ReplaceFiles(outputs, Pass::kCommit);
}

}  // namespace spv2wgsl::command
