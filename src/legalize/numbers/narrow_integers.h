// WGSL has no integers of 8 or 16 bits. This leaves them only in moves, in OpUConvert and
// OpSConvert, and in OpBitcast: every other instruction works in 32 bits, between conversions.
//
//   %q = OpSDiv %short %a %b        %a32 = OpSConvert %int %a
//                                   %b32 = OpSConvert %int %b
//                                   %q32 = OpSDiv %int %a32 %b32
//                                   %q = OpSConvert %short %q32
//
// emit/integer_widths.h says how such a value is held, which makes most of the conversions free.
#ifndef SPV2WGSL_LEGALIZE_NUMBERS_NARROW_INTEGERS_H_
#define SPV2WGSL_LEGALIZE_NUMBERS_NARROW_INTEGERS_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

extern const Pass kLowerNarrowIntegers;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_NUMBERS_NARROW_INTEGERS_H_
