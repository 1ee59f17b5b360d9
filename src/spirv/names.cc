// SPIRV-Headers' utility functions are inline, so they are kept out of sight of other files.
#define SPV_ENABLE_UTILITY_CODE
#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

std::string_view NameOf(spv::BuiltIn builtin) { return spv::BuiltInToString(builtin); }
std::string_view NameOf(spv::StorageClass storage) { return spv::StorageClassToString(storage); }
std::string_view NameOf(spv::ExecutionModel model) { return spv::ExecutionModelToString(model); }
std::string_view NameOf(spv::ExecutionMode mode) { return spv::ExecutionModeToString(mode); }
std::string_view NameOf(spv::Decoration decoration) { return spv::DecorationToString(decoration); }
std::string_view NameOf(spv::Capability capability) { return spv::CapabilityToString(capability); }
std::string_view NameOf(spv::ImageFormat format) { return spv::ImageFormatToString(format); }

}  // namespace spv2wgsl::spirv
