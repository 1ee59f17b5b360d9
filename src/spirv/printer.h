// A module as a binary, or as assembly text.
#ifndef SPV2WGSL_SPIRV_PRINTER_H_
#define SPV2WGSL_SPIRV_PRINTER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "spirv/module.h"

namespace spv2wgsl::spirv {

// Its `instructions()`, with an OpFunctionEnd after each function.
std::vector<uint32_t> ToBinary(const Module& module);

// The origin of the instruction of that binary which has this number, counting from 1.
Origin OriginInBinary(const Module& module, size_t number);

// Text that assembles again. Nothing if the module is too malformed for the disassembler.
std::optional<std::string> Print(const Module& module);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_PRINTER_H_
