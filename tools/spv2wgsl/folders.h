// Finds the modules in a folder, and says what it leaves out that a user might take for one.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_FOLDERS_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_FOLDERS_H_

#include <filesystem>
#include <optional>
#include <vector>

#include "report.h"

namespace spv2wgsl::command {

bool HasModuleExtension(const std::filesystem::path& path);

// Adds to `modules` and `skipped` in the order of their names. Symbolic links are followed.
std::optional<Diagnostic> FindModules(const std::filesystem::path& folder,
                                      std::vector<std::filesystem::path>& modules,
                                      std::vector<Outcome>& skipped);

// The warning for the "._NAME" in which macOS keeps the attributes of NAME, if `path` is one.
std::optional<Outcome> SkipIfAppleDouble(const std::filesystem::path& path);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_FOLDERS_H_
