// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_LOAD_DIAGNOSTICS_H_
#define SPV2WGSL_LOAD_DIAGNOSTICS_H_

#include "load/module.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

using spv2wgsl::Diagnostics;

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_DIAGNOSTICS_H_
