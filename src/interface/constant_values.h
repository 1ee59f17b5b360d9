// The bits of a scalar constant, read from the text of an option.
#ifndef SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_
#define SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_

#include <cstdint>
#include <optional>
#include <string>

#include "interface/environment.h"

namespace spv2wgsl::interface {

// Nothing if `text` is not a value of `type`.
std::optional<uint64_t> ParseConstant(const std::string& text, Numeric type);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_CONSTANT_VALUES_H_
