// The constants that edits put into a module.
#ifndef SPV2WGSL_FUZZERS_VALUES_H_
#define SPV2WGSL_FUZZERS_VALUES_H_

#include <cstdint>
#include <vector>

#include "draft.h"

namespace spv2wgsl::fuzz {

bool IsNumber(const Line& type);
// Whether a constant can have this type.
bool IsData(const Line& type);

// The words of a number that is likely to be a special case.
std::vector<uint32_t> EdgeValue(Draft& draft, const Line& type);

// Declares a constant of a data type, and returns its id.
uint32_t NewConstant(Draft& draft, uint32_t type_id, bool specializable);

}  // namespace spv2wgsl::fuzz

#endif  // SPV2WGSL_FUZZERS_VALUES_H_
