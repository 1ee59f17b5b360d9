// Runs the few integer instructions that tests of control flow use.
#ifndef SPV2WGSL_TEST_SUPPORT_INTERPRETER_H_
#define SPV2WGSL_TEST_SUPPORT_INTERPRETER_H_

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <vector>

#include "spirv/module.h"

namespace spv2wgsl::test {

// Runs the first function with every global variable set to `input`. Returns the values stored to
// global variables, up to `limit` of them. Reading a variable that was never set fails the test.
inline std::vector<uint32_t> Trace(const spirv::Module& module, uint32_t input, size_t limit) {
  using spv::Op;
  std::vector<uint32_t> values(module.bound());
  std::vector<std::optional<uint32_t>> memory(module.bound());
  std::vector<bool> is_global(module.bound());
  for (const spirv::Instruction& in : module.globals()) {
    values[in.id] = in.op == Op::OpVariable ? in.id : in.op == Op::OpConstantTrue ? 1 : in[0];
    memory[in.id] = input;
    is_global[in.id] = true;
  }
  std::vector<uint32_t> trace;
  const auto blocks = module.functions()[0].blocks;
  Id previous = 0;
  for (const spirv::Block* block = blocks.data(); trace.size() < limit;) {
    std::map<Id, uint32_t> phis;
    for (const spirv::Instruction& in : block->body) {
      for (uint32_t i = 0; in.op == Op::OpPhi && i < in.size; i += 2) {
        if (in[i + 1] == previous) phis[in.id] = values[in[i]];
      }
    }
    for (const spirv::Instruction& in : block->body) {
      const auto operand = [&](uint32_t i) { return values[in[i]]; };
      uint32_t& result = values[in.id];
      switch (in.op) {
        case Op::OpPhi:
          result = phis.at(in.id);
          break;
        case Op::OpVariable:
          result = in.id;
          break;
        case Op::OpAccessChain:
          result = operand(0);
          break;
        case Op::OpIAdd:
          result = operand(0) + operand(1);
          break;
        case Op::OpIMul:
          result = operand(0) * operand(1);
          break;
        case Op::OpUMod:
          result = operand(0) % operand(1);
          break;
        case Op::OpIEqual:
          result = operand(0) == operand(1) ? 1 : 0;
          break;
        case Op::OpLogicalNot:
          result = operand(0) ^ 1;
          break;
        case Op::OpLoad:
          EXPECT_TRUE(memory[operand(0)].has_value());
          result = memory[operand(0)].value_or(0);
          break;
        case Op::OpStore:
          memory[operand(0)] = operand(1);
          if (is_global[operand(0)]) trace.push_back(operand(1));
          break;
        default:
          ADD_FAILURE() << "cannot run " << spirv::NameOf(in.op);
      }
    }
    const spirv::Instruction& branch = *block->terminator;
    Id next = branch[0];
    if (branch.op == Op::OpBranchConditional) {
      next = branch[values[branch[0]] != 0 ? 1 : 2];
    } else if (branch.op == Op::OpSwitch) {
      next = branch[1];
      for (uint32_t i = 2; i < branch.size; i += 2) {
        if (branch[i] == values[branch[0]]) next = branch[i + 1];
      }
    } else if (branch.op != Op::OpBranch) {
      EXPECT_EQ(branch.op, Op::OpReturn);
      break;
    }
    previous = block->id;
    block = &blocks[module.IndexOf(next)];
  }
  return trace;
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_INTERPRETER_H_
