// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_LOAD_APPROXIMATIONS_H_
#define SPV2WGSL_LOAD_APPROXIMATIONS_H_

#include "support/approximations.h"

namespace spv2wgsl::load {

using spv2wgsl::kAllowable;

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_APPROXIMATIONS_H_
