// A pass turns one module into another. api/pipeline.cc lists them all, in their order.
#ifndef SPV2WGSL_LEGALIZE_PASS_H_
#define SPV2WGSL_LEGALIZE_PASS_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "legalize/notes.h"
#include "spirv/module.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::legalize {

// What the passes are given, and what one step leaves for a later one.
struct Context {
  const Options& options;
  Diagnostics& diagnostics;
  // The indices of the functions that lack structured control flow.
  std::vector<uint32_t> unstructured = {};
  Notes notes = {};
};

struct Pass {
  std::string_view name;
  // Every module is asked, so this is quick, and reads the declarations rather than the code.
  bool (*needed)(const spirv::Module& module, const Context& context);
  // Null after reporting an error. `module` is gone afterwards, so nothing may point into it.
  std::unique_ptr<spirv::Module> (*run)(const spirv::Module& module, Context& context);
};

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_PASS_H_
