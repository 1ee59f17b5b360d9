#include "legalize/producers/kernel/fast_math.h"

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
    return As<spirv::ExecutionMode>(mode).mode == spv::ExecutionMode::FPFastMathDefault;
  });
}

}  // namespace

FastMath::FastMath(const Source& in, Builder& out, const Kernels& kernels) : in_(in), out_(out) {
  if (StatesDefault(in.module())) return;
  bool has_arithmetic = false;
  for (const Kernels::Function& node : kernels.functions) {
    for (const spirv::Instruction& instruction : node.function->instructions) {
      if (std::ranges::count(kArithmetic, instruction.op) == 0) continue;
      if (!IsRelaxed(instruction)) return;
      has_arithmetic = true;
    }
  }
  if (has_arithmetic) default_ = kEverything;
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

void FastMath::DeclareDefault() {
  Ids floats;
  for (const spirv::Node& global : out_.section(spirv::Section::kGlobals)) {
    if (global.op == OpTypeFloat) floats.push_back(global.id);
  }
  if (floats.empty()) return;
  out_.Require(spv::Capability::FloatControls2);
  out_.Require("SPV_KHR_float_controls2");
  // Each kernel has one mode so far, for its size.
  Ids functions;
  for (const spirv::Node& size : out_.section(spirv::Section::kExecutionModes)) {
    functions.push_back(As<spirv::ExecutionMode>(size).function);
  }
  for (const Id function : functions) {
    out_.cursor.origin = out_[function].origin;
    for (const Id type : floats) {
      out_.Declare(
          OpExecutionModeId, 0,
          {function, Word(spv::ExecutionMode::FPFastMathDefault), type, out_.Uint(default_)});
    }
  }
}

Id FastMath::Mark(Id value, const spirv::Instruction& instruction) {
  if (const uint32_t flags = FlagsOf(instruction); flags != default_) {
    out_.Decorate(value, spv::Decoration::FPFastMathMode, {flags});
  }
  return value;
}

}  // namespace spv2wgsl::legalize::kernel
