// What passes tell the emitter about the module that they leave. It is kept beside the module, so
// that no input can forge it, and a module means the same without it. Ids last from pass to pass.
#ifndef SPV2WGSL_LEGALIZE_NOTES_H_
#define SPV2WGSL_LEGALIZE_NOTES_H_

#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "spirv/instruction.h"

namespace spv2wgsl::legalize {

struct Notes {
  struct LibraryFunction {
    std::string_view name;  // In wgsl/library/.
    spv::Op op;             // The instruction that it does the work of.
  };

  struct Refusal {
    std::string_view feature;
    std::string_view hint;
  };

  // Functions whose body is not emitted, because the library has their like: library_functions.h.
  absl::flat_hash_map<Id, LibraryFunction> library_functions;

  // Results that are only a step in what was one instruction. They are written where they are used,
  // and get no `let`.
  absl::flat_hash_set<Id> intermediates;

  // An OpSpecConstantOp can neither call nor be several instructions. One that a pass would lower
  // stays, and has here a function of one block and no parameters that computes it. Nothing calls
  // that function, so a pass that removes dead code must come earlier.
  absl::flat_hash_map<Id, Id> constant_functions;

  // Instructions that no pass can lower, by result. Only the emitter knows whether they are used.
  absl::flat_hash_map<Id, Refusal> refusals;
};

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_NOTES_H_
