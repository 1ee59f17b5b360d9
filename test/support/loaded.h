// A module as it is loaded, with no pass and no validation.
#ifndef SPV2WGSL_TEST_SUPPORT_LOADED_H_
#define SPV2WGSL_TEST_SUPPORT_LOADED_H_

#include <memory>
#include <string_view>

#include "spirv/printer.h"
#include "support/assemble.h"
#include "validate/validator.h"

namespace spv2wgsl::test {

inline std::unique_ptr<api::Program> LoadOnly(std::string_view text) {
  return std::make_unique<api::Program>(api::Program{.module = After("load", text)});
}

// Fails the test unless the validator accepts the module for Vulkan.
inline void ExpectValid(const spirv::Module& module) {
  Diagnostics diagnostics(false);
  EXPECT_TRUE(validate::RunValidator({module}, validate::Rules::kVulkan, {}, diagnostics))
      << Messages(diagnostics) << spirv::Print(module).value_or("");
}

// The first instruction with this opcode in a function's body.
inline const spirv::Instruction* FindInBodies(const spirv::Module& module, spv::Op op) {
  for (const spirv::Function& function : module.functions()) {
    for (const spirv::Block& block : function.blocks) {
      for (const spirv::Instruction& instruction : block.body) {
        if (instruction.op == op) return &instruction;
      }
    }
  }
  return nullptr;
}

// The id with this name, or 0.
inline Id Named(const spirv::Module& module, std::string_view name) {
  for (Id id = 1; id < module.bound(); ++id) {
    if (module.Name(id) == name) return id;
  }
  return 0;
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_LOADED_H_
