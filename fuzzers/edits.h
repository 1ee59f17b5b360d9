// Random changes that mostly keep a module valid.
#ifndef SPV2WGSL_FUZZERS_EDITS_H_
#define SPV2WGSL_FUZZERS_EDITS_H_

#include "draft.h"

namespace spv2wgsl::fuzz {

// Returns whether it found a place to make its change. A table lists an edit once for each share of
// the mutants that it gets.
using Edit = bool (*)(Draft&);

// Changes what a function computes, or its control flow.
bool EditCode(Draft& draft);
// Changes a type, a constant, a decoration, a name, the stage or the options.
bool EditDeclarations(Draft& draft);

}  // namespace spv2wgsl::fuzz

#endif  // SPV2WGSL_FUZZERS_EDITS_H_
