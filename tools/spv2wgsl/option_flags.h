// The flags that set a field of `Options`. Each is another spelling of a key of the options file:
// the flags become JSON, and `ParseOptions` checks both alike.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_OPTION_FLAGS_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_OPTION_FLAGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "spv2wgsl/options.h"

namespace spv2wgsl::command {

struct OptionFlag {
  enum class Value : uint8_t {
    kSwitch,
    kText,
    kNumber,
    kSlot,
    kTrue,
    kFalse,
    kList,     // Texts with commas between them; each use of the flag adds to the list.
    kSampler,  // KEY=VALUE pairs with commas between them, for one slot or for all.
  };

  const char* group;
  const char* name;
  const char* placeholder;
  // A JSON pointer. With a `*`, the flag takes KEY=VALUE, may be repeated, and KEY replaces the
  // `*`.
  const char* pointer;
  Value value;
  const char* help;
};

std::span<const OptionFlag> OptionFlags();

struct FlagUse {
  const OptionFlag* flag;
  std::string text;  // "true" or "false" for a switch.
};

// On failure, returns a message that names the flag.
std::optional<std::string> ApplyFlags(std::span<const FlagUse> uses, Options& options);

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_OPTION_FLAGS_H_
