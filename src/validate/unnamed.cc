#include "validate/unnamed.h"

#include "spirv/words.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;

// The specification's "Logical Layout of a Module" puts these before the names,
bool MayPrecedeNames(spv::Op op) {
  return op == OpEntryPoint || op == OpExecutionMode || op == OpExecutionModeId || op == OpString ||
         op == OpSource || op == OpSourceContinued || op == OpSourceExtension;
}

// and these after them.
bool MayFollowNames(spv::Op op) {
  return op == OpModuleProcessed || op == OpDecorate || op == OpMemberDecorate ||
         op == OpTypeVoid || spirv::IsScalarType(op);
}

}  // namespace

std::vector<uint32_t> WithoutNames(std::span<const uint32_t> words, const Module& module) {
  const uint32_t* begin = nullptr;
  const uint32_t* end = nullptr;
  bool is_sound = true;
  spv::Op previous = OpNop;
  spirv::ForEachRawInstruction(words, [&](const Instruction& in) {
    if (end != nullptr) return;
    if (in.op == OpName || in.op == OpMemberName) {
      const Instruction& target = module[in[0]];
      is_sound &=
          in.op == OpName ? target.id != 0 : target.op == OpTypeStruct && in[1] < target.size;
      if (begin == nullptr) begin = in.words - 1;
    } else if (begin == nullptr) {
      previous = in.op;
    } else {
      end = in.words - 1;
      is_sound &= MayPrecedeNames(previous) && MayFollowNames(in.op);
    }
  });
  if (end == nullptr || !is_sound) return {};
  std::vector<uint32_t> rest;
  rest.reserve(words.size());
  rest.insert(rest.end(), words.data(), begin);
  rest.insert(rest.end(), end, words.data() + words.size());
  return rest;
}

}  // namespace spv2wgsl::validate
