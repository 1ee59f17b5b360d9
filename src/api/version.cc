#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl {

const char* Version() { return SPV2WGSL_VERSION; }

}  // namespace spv2wgsl
