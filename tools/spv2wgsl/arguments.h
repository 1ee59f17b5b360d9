// The command line, parsed and checked.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_ARGUMENTS_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_ARGUMENTS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "option_flags.h"
#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl::command {

// The exit status. A run over many files ends with the worst of theirs.
enum class Status : uint8_t { kTranslated = 0, kRefused = 1, kUsageOrIo = 2 };

struct Arguments {
  std::vector<std::string> inputs;
  std::vector<std::string> option_files;
  std::vector<FlagUse> flags;  // Those that set `options`.
  std::string output = "-";
  std::string reflection;
  std::string out_dir;
  std::string reflection_dir;
  unsigned jobs = 0;  // 0 for one for each core.
  bool quiet = false;
  bool json_diagnostics = false;
  std::optional<CfgFormat> dump_cfg;
  std::optional<std::string> dump_after;
  Options options;
};

// Gives a status instead if nothing is left to do: help, the version or an error was printed.
std::variant<Arguments, Status> ParseArguments(int argc, char** argv);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_ARGUMENTS_H_
