// The OpenCL.std extended instruction set.
#include "emit/instructions.h"

namespace spv2wgsl::emit {

void EmitOpenCl(Body& body, const Instruction& /*inst*/) {
  body.env.Unsupported("the extended instruction set 'OpenCL.std'",
                       "compile the shader without that extension");
}

}  // namespace spv2wgsl::emit
