// Finds the flags that name a constant or a resource which no input has: most are slips of the pen.
// An options file is not checked, since one file serves stages that are translated apart.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_UNMATCHED_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_UNMATCHED_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "option_flags.h"
#include "spv2wgsl/declarations.h"
#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl::command {

struct SelectingFlag;

class UnmatchedFlags {
 public:
  // The flags have been checked by `ApplyFlags`.
  explicit UnmatchedFlags(std::span<const FlagUse> uses);

  bool empty() const { return selectors_.empty(); }
  // Drops the flags that an input with these declarations matches.
  void Match(const Declarations& declarations);
  // One for each flag that is left. None if no input could be loaded.
  std::vector<Diagnostic> Diagnose(Diagnostic::Severity severity) const;

 private:
  struct Selector {
    const SelectingFlag* flag;
    std::string text;  // The flag's whole value.
    std::string key;   // What comes before its "=".
    std::string nearest;
    size_t distance = SIZE_MAX;

    // Returns whether the candidate matches.
    bool Offer(std::string description, size_t its_distance);
    bool Match(const DeclaredConstant& constant);
    bool Match(const DeclaredResource& resource);
  };

  std::vector<Selector> selectors_;
  bool saw_input_ = false;
};

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_UNMATCHED_H_
