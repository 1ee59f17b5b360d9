#include "legalize/kernel/fast_math.h"

#include <algorithm>

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Mask = spv::FPFastMathModeMask;

constexpr auto kFast = static_cast<uint32_t>(Mask::Fast);
constexpr auto kSignsOfRelaxedMath =
    static_cast<uint32_t>(Mask::NotNaN | Mask::NotInf | Mask::NSZ | Mask::AllowRecip);
constexpr uint32_t kEverything =
    kSignsOfRelaxedMath |
    static_cast<uint32_t>(Mask::AllowContract | Mask::AllowReassoc | Mask::AllowTransform);

constexpr spv::Op kArithmetic[] = {OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFMod};

// A producer that knows SPV_KHR_float_controls2 says all that it means.
bool StatesDefault(const spirv::Module& module) {
  return std::ranges::any_of(module.execution_modes(), [](const spirv::Instruction& mode) {
    return static_cast<spv::ExecutionMode>(mode[1]) == spv::ExecutionMode::FPFastMathDefault;
  });
}

}  // namespace

FastMath::FastMath(const Source& in, Builder& out, const CallGraph& graph) : in_(in), out_(out) {
  bool has_arithmetic = false;
  bool all_relaxed = !StatesDefault(in.module());
  for (const CallGraph::Node& node : graph.functions) {
    for (const spirv::Block& block : node.function->blocks) {
      for (const spirv::Instruction& instruction : block.body) {
        converts_to_integers_ |= instruction.op == OpConvertFToS || instruction.op == OpConvertFToU;
        if (std::ranges::count(kArithmetic, instruction.op) == 0) continue;
        all_relaxed &= IsRelaxed(instruction);
        has_arithmetic = true;
      }
    }
  }
  if (has_arithmetic && all_relaxed) default_ = kEverything;
}

uint32_t FastMath::FlagsOf(const spirv::Instruction& instruction) const {
  const auto flags = in_.module().Decoration(instruction.id, spv::Decoration::FPFastMathMode);
  if (!flags) return default_;
  const bool relaxed =
      (*flags & kFast) != 0 || (*flags & kSignsOfRelaxedMath) == kSignsOfRelaxedMath;
  return relaxed ? kEverything : *flags;
}

bool FastMath::IsRelaxed(const spirv::Instruction& instruction) const {
  return FlagsOf(instruction) == kEverything;
}

bool FastMath::MayGainNegativeZero(const spirv::Instruction& conversion) const {
  return converts_to_integers_ && (FlagsOf(conversion) & static_cast<uint32_t>(Mask::NSZ)) == 0;
}

Id FastMath::Mark(Id value, const spirv::Instruction& instruction) {
  if (const uint32_t flags = FlagsOf(instruction); flags != default_) {
    out_.Decorate(value, spv::Decoration::FPFastMathMode, {flags});
  }
  return value;
}

}  // namespace spv2wgsl::legalize::kernel
