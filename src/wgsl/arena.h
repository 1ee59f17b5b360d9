// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_WGSL_ARENA_H_
#define SPV2WGSL_WGSL_ARENA_H_

#include "support/arena.h"

namespace spv2wgsl::wgsl {

using spv2wgsl::Arena;

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_ARENA_H_
