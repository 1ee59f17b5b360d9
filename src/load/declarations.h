// What every walk over types and constants relies on to end, for a module that is not validated.
#ifndef SPV2WGSL_LOAD_DECLARATIONS_H_
#define SPV2WGSL_LOAD_DECLARATIONS_H_

#include "load/diagnostics.h"
#include "load/module.h"

namespace spv2wgsl::load {

// Each is defined once, and from earlier ones of the right kind. Then none is cyclic, and none is
// deeper than `Limits::type_depth` has measured. Returns false after reporting an error.
bool CheckDeclarationsAreFounded(const Module& module, Diagnostics& diagnostics);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_DECLARATIONS_H_
