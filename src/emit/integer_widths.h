// A narrow integer is held in 32 bits, extended as the signedness of its type says. The passes in
// legalize/numbers/ leave only conversions of one, so these serve conversions, constants, and what
// comes from memory or from an input.
#ifndef SPV2WGSL_EMIT_INTEGER_WIDTHS_H_
#define SPV2WGSL_EMIT_INTEGER_WIDTHS_H_

#include <cstdint>

#include "spirv/types.h"
#include "wgsl/builder.h"

namespace spv2wgsl::emit {

// An integer of `type`, as 32 bits that are extended with this signedness.
const wgsl::Expr* Widen(wgsl::Builder& builder, const wgsl::Expr* value, spirv::Numeric type,
                        bool is_signed);

// The low bits of 32-bit integers, as a value of `type`. Any other type takes `value` as it is.
const wgsl::Expr* Fit(wgsl::Builder& builder, const wgsl::Expr* value, spirv::Numeric type);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_INTEGER_WIDTHS_H_
