// A module as it is loaded, with no pass and no validation.
#ifndef SPV2WGSL_TEST_SUPPORT_LOADED_H_
#define SPV2WGSL_TEST_SUPPORT_LOADED_H_

#include <memory>
#include <string_view>

#include "load/load.h"
#include "source/opt/ir_context.h"
#include "support/assemble.h"

namespace spv2wgsl::test {

inline std::unique_ptr<legalize::Program> LoadOnly(std::string_view text) {
  load::Diagnostics diagnostics(false);
  auto program = std::make_unique<legalize::Program>();
  program->context = load::Load(Assemble(text), diagnostics);
  EXPECT_NE(program->context, nullptr) << Messages(diagnostics);
  program->module = std::make_unique<load::Module>(*program->context);
  return program;
}

// The first instruction with this opcode in a function's body.
inline const load::Instruction* FindInBodies(const load::Module& module, spv::Op op) {
  for (const load::Function& function : module.functions()) {
    for (const load::Block& block : function.blocks) {
      for (const load::Instruction& instruction : block.body) {
        if (instruction.op == op) return &instruction;
      }
    }
  }
  return nullptr;
}

// The id with this name, or 0.
inline Id Named(const load::Module& module, std::string_view name) {
  for (Id id = 1; id < module.bound(); ++id) {
    if (module.Name(id) == name) return id;
  }
  return 0;
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_LOADED_H_
