// What a module asks of its float instructions beyond WGSL's promises: execution modes for each
// width, and the decorations NoContraction, FPFastMathMode and FPRoundingMode on an instruction.
#ifndef SPV2WGSL_EMIT_FLOAT_CONTROLS_H_
#define SPV2WGSL_EMIT_FLOAT_CONTROLS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "interface/environment.h"
#include "interface/usage.h"

namespace spv2wgsl::emit {

struct FloatRules {
  bool keeps_order = false;     // It is neither fused nor reassociated with another instruction.
  bool keeps_specials = false;  // NaN, infinity and the sign of zero are as in IEEE 754.
  bool flushes_subnormals = false;
  bool keeps_subnormals = false;
  std::optional<spv::FPRoundingMode> rounding;

  bool IsExact() const { return keeps_order || keeps_specials; }
  bool Any() const { return IsExact() || flushes_subnormals || keeps_subnormals || rounding; }
};

class FloatControls {
 public:
  FloatControls(interface::Environment& env, const interface::Usage& usage);

  // False for most modules, whose instructions then need not be looked at.
  bool any() const { return any_; }
  // For the floats of this width that `inst` takes or gives.
  FloatRules Of(const spirv::Instruction& inst, uint32_t bits) const;

 private:
  const spirv::Module& module_;
  std::array<FloatRules, 2> by_width_;  // 16 and 32 bits.
  bool any_ = false;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_FLOAT_CONTROLS_H_
