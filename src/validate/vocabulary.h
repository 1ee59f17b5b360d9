// The names from spirv/ that the checks use on nearly every line.
#ifndef SPV2WGSL_VALIDATE_VOCABULARY_H_
#define SPV2WGSL_VALIDATE_VOCABULARY_H_

#include "spirv/module.h"
#include "spirv/shape.h"

namespace spv2wgsl::validate {

using spirv::As;
using spirv::Block;
using spirv::EntryPoint;
using spirv::Function;
using spirv::Instruction;
using spirv::Module;
using spirv::NameOf;
using spirv::Shape;

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_VOCABULARY_H_
