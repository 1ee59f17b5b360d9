// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_LOAD_MODULE_H_
#define SPV2WGSL_LOAD_MODULE_H_

#include "spirv/module.h"

namespace spv2wgsl::load {

using spirv::Block;
using spirv::Describe;
using spirv::EntryPoint;
using spirv::Function;
using spirv::Instruction;
using spirv::Module;
using spirv::NameOf;

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_MODULE_H_
