// Reading and writing whole files. "-" is standard input or output. Each function returns a
// message on failure.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_FILES_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_FILES_H_

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "places.h"

namespace spv2wgsl::command {

// Stops after `max_bytes`, so that an endless input ends.
std::optional<std::string> ReadFile(const std::filesystem::path& path, size_t max_bytes,
                                    std::string& bytes);

struct Output {
  std::filesystem::path name;  // As the user wrote it.
  Place place;
  std::string_view bytes;
};

// Writes every file beside its destination before it renames any into place, so that a failure
// or a signal leaves the old files as they were, and no others.
std::optional<std::string> WriteFiles(std::span<const Output> outputs);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_FILES_H_
