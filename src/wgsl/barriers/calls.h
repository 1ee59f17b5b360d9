// Gives each call that synchronizes a statement of its own, with operands that any invocation may
// evaluate, so that all can make the call while only some do the rest.
//
//   x = shared_value + f(g());    ->    a = shared_value; b = g(); c = f(b); x = a + c;
#ifndef SPV2WGSL_WGSL_BARRIERS_CALLS_H_
#define SPV2WGSL_WGSL_BARRIERS_CALLS_H_

#include "wgsl/barriers/outline.h"
#include "wgsl/builder.h"

namespace spv2wgsl::wgsl {

void IsolateSynchronizingCalls(Builder& builder, Function& function,
                               const SynchronizingFunctions& functions);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_CALLS_H_
