#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {

void NameParameters(Module& module, Function& entry) {
  for (Symbol* parameter : entry.parameters)
    parameter->name = module.namer.Claim(target::Sanitize(module.arena, parameter->name, "in"));
  for (const Symbol* parameter : entry.parameters) module.namer.Release(parameter->name);
}

}  // namespace spv2wgsl::wgsl
