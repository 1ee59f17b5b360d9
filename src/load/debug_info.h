// Reduces debug information to the one form that diagnostics read: OpLine and OpSource.
//
// The non-semantic instruction sets change faster than any validator, producers often get them
// wrong, and they can be most of a module. None of it affects the translation, so it goes first:
//
//   %s = OpExtInst %void %set DebugSource %file %text      OpSource Unknown 0 %file "..."
//   %l = OpExtInst %void %set DebugLine %s %7 %7 %3 %9     OpLine %file 7 3
//   %d = OpExtInst %void %set DebugDeclare ...
#ifndef SPV2WGSL_LOAD_DEBUG_INFO_H_
#define SPV2WGSL_LOAD_DEBUG_INFO_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace spv2wgsl::load {

// Whether the extended instruction set of this name has no effect on what a module computes.
inline bool IsIgnoredInstructionSet(std::string_view name) {
  return name.starts_with("NonSemantic.") || name == "OpenCL.DebugInfo.100" || name == "DebugInfo";
}

// Returns the module without those sets and their instructions.
std::vector<uint32_t> ReduceDebugInfo(std::span<const uint32_t> words);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_DEBUG_INFO_H_
