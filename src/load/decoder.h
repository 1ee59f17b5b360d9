// A quick way into opt's IR for modules that use only common instructions.
//
// SPIRV-Tools' parser keeps hash maps of ids and a stack of expected operands, which is over a
// quarter of a translation's time. This one splits operands by spirv/grammar.h and hands them to
// the same `IrLoader`. It leaves the values of enumerants to the validator.
#ifndef SPV2WGSL_LOAD_DECODER_H_
#define SPV2WGSL_LOAD_DECODER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "spirv/instruction.h"

namespace spvtools::opt {
class IRContext;
}  // namespace spvtools::opt

namespace spv2wgsl::load {

struct Decoded {
  std::unique_ptr<spvtools::opt::IRContext> ir;
  // The OpName and OpMemberName instructions, in the input's words. opt would only copy each one to
  // the heap, and they are a quarter of a typical module.
  std::vector<spirv::Instruction> names;
};

// `words` has been screened. `ir` is null for a module that is uncommon or malformed, which
// SPIRV-Tools' parser then loads or explains.
Decoded DecodeCommonModule(std::span<const uint32_t> words);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_DECODER_H_
