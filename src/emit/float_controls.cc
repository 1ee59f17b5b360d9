#include "emit/float_controls.h"

#include <algorithm>

namespace spv2wgsl::emit {
namespace {

using Mode = spv::ExecutionMode;
using spirv::As;
using spv::Decoration;

void ApplyFastMath(uint32_t flags, FloatRules& rules) {
  using Mask = spv::FPFastMathModeMask;
  const auto allows = [&](Mask all) { return (~flags & static_cast<uint32_t>(all)) == 0; };
  rules.keeps_order |= !allows(Mask::Fast) && !allows(Mask::AllowContract | Mask::AllowReassoc);
  rules.keeps_specials |= !allows(Mask::Fast) && !allows(Mask::NotNaN | Mask::NotInf | Mask::NSZ);
}

}  // namespace

// Entry points share functions, so each gets what any of them asks for.
FloatControls::FloatControls(interface::Environment& env, const interface::Usage& usage)
    : module_(env.module) {
  for (const spirv::Instruction& inst : module_.execution_modes()) {
    const auto declared = As<spirv::ExecutionMode>(inst);
    if (declared.operands.empty()) continue;
    const Mode mode = declared.mode;
    const uint32_t bits = mode == Mode::FPFastMathDefault
                              ? NumericOf(module_, declared.operands[0]).bits
                              : declared.operands[0];
    const auto has_mode = [&](const interface::EntryUsage& each) {
      return each.entry->function == declared.function;
    };
    if ((bits != 16 && bits != 32) || std::ranges::none_of(usage.entries(), has_mode)) continue;
    FloatRules& rules = by_width_[bits / 32];
    const std::optional<spv::FPRoundingMode> rounding = rules.rounding;
    if (mode == Mode::FPFastMathDefault)
      ApplyFastMath(ConstantWord(module_, declared.operands.back()), rules);
    rules.keeps_specials |= mode == Mode::SignedZeroInfNanPreserve;
    rules.keeps_subnormals |= mode == Mode::DenormPreserve;
    rules.flushes_subnormals |= mode == Mode::DenormFlushToZero;
    if (mode == Mode::RoundingModeRTE) rules.rounding = spv::FPRoundingMode::RTE;
    if (mode == Mode::RoundingModeRTZ) rules.rounding = spv::FPRoundingMode::RTZ;
    if (rounding && rounding != rules.rounding) {
      env.at = &inst;
      env.Approximation("float-controls", "the entry points ask for different rounding modes",
                        "translate one at a time, with --entry-point");
    }
    any_ |= rules.Any();
  }
  any_ |= module_.HasAny(
      {Decoration::NoContraction, Decoration::FPFastMathMode, Decoration::FPRoundingMode});
}

FloatRules FloatControls::Of(const spirv::Instruction& inst, uint32_t bits) const {
  FloatRules rules = by_width_[bits == 16 ? 0 : 1];
  if (const auto flags = module_.Decoration(inst.id, Decoration::FPFastMathMode)) {
    rules.keeps_order = rules.keeps_specials = false;
    ApplyFastMath(*flags, rules);
  }
  rules.keeps_order |= module_.Has(inst.id, Decoration::NoContraction);
  if (const auto mode = module_.Decoration(inst.id, Decoration::FPRoundingMode))
    rules.rounding = static_cast<spv::FPRoundingMode>(*mode & 3);
  return rules;
}

}  // namespace spv2wgsl::emit
