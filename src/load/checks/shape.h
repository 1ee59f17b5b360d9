// Forwards to the new place, until every user has moved.
#ifndef SPV2WGSL_LOAD_CHECKS_SHAPE_H_
#define SPV2WGSL_LOAD_CHECKS_SHAPE_H_

#include "load/module.h"
#include "spirv/shape.h"

namespace spv2wgsl::load {

using spirv::IsSized;
using spirv::Part;
using spirv::Pointee;
using spirv::SameType;
using spirv::Shape;
using spirv::ShapeOf;
using spirv::ShapeOfValue;

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_CHECKS_SHAPE_H_
