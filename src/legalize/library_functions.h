// How a pass calls a function of wgsl/library/. The module gets a function that does the same with
// native instructions, so that it stays valid and runs on Vulkan, and a note has the emitter call
// the library in its place.
//
//   %sum = OpFunctionCall %ulong %i64_add %a %b       let sum = i64_add(a, b);
//
// The parameters and the result must be values whose WGSL types are those of the library's
// function, which must not be generic. The function has no effects, and reads no memory.
#ifndef SPV2WGSL_LEGALIZE_LIBRARY_FUNCTIONS_H_
#define SPV2WGSL_LEGALIZE_LIBRARY_FUNCTIONS_H_

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/notes.h"
#include "spirv/rewriter.h"

namespace spv2wgsl::legalize {

class LibraryFunctions {
 public:
  // Emits the native instructions at the cursor, and gives their result.
  using Body = std::function<Id(spirv::Words parameters)>;

  LibraryFunctions(spirv::Rewriter& out, Notes& notes) : out_(out), notes_(notes) {}

  // Emits a call at the cursor. `body` runs once for each name and signature.
  Id Call(Notes::LibraryFunction callee, Id result_type, spirv::Words arguments, const Body& body);

 private:
  spirv::Rewriter& out_;
  Notes& notes_;
  absl::flat_hash_map<std::pair<std::string_view, std::vector<Id>>, Id> functions_;
};

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_LIBRARY_FUNCTIONS_H_
