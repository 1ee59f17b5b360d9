#include "files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <vector>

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

// A device or a pipe cannot be replaced, only written to.
bool IsStream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return path == "-" || (fs::exists(status) && !fs::is_regular_file(status));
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

  std::error_code Write(const Output& output) {
    std::error_code error;
    destination_ = fs::weakly_canonical(output.path, error);  // Keeps a symbolic link a link.
    if (error) return error;

    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
      const std::string name = destination_.string() + ".tmp" + std::to_string(attempt);
      file = std::fopen(name.c_str(), "wbx");
      if (file == nullptr && errno != EEXIST) return LastError();
      if (file != nullptr) temporary_ = name;
    }
    if (const fs::file_status old = fs::status(destination_, error); fs::exists(old)) {
      fs::permissions(temporary_, old.permissions(), error);
    }
    return WriteAndClose(file, output.bytes);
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

}  // namespace

std::optional<std::string> ReadFile(const fs::path& path, size_t max_bytes, std::string& bytes) {
  std::FILE* const file = path == "-" ? stdin : std::fopen(path.string().c_str(), "rb");
  if (file == nullptr) return Failure("read", path, LastError());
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
  std::vector<StagedFile> staged(outputs.size());
  std::vector<const Output*> streams;
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (IsStream(outputs[i].path)) {
      streams.push_back(&outputs[i]);
    } else if (const auto error = staged[i].Write(outputs[i])) {
      return Failure("write", outputs[i].path, error);
    }
  }
  for (const Output* stream : streams) {
    const std::string name = stream->path.string();
    std::FILE* const file = name == "-" ? stdout : std::fopen(name.c_str(), "wb");
    if (const auto error = WriteAndClose(file, stream->bytes)) {
      return Failure("write", name == "-" ? "standard output" : name, error);
    }
  }
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (const auto error = staged[i].Commit()) return Failure("write", outputs[i].path, error);
  }
  return std::nullopt;
}

}  // namespace spv2wgsl::command
