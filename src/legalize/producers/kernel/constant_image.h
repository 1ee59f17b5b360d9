// The bytes of a constant as it lies in memory, for the tables that are read through addresses.
//
//   constant struct { uchar a; ushort b; } t = {1, 0x302};      01 00 02 03
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_CONSTANT_IMAGE_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_CONSTANT_IMAGE_H_

#include <cstdint>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

// `bytes` start as zeros. `addresses` holds each variable that the constant may point into.
void WriteImage(Source& in, const absl::flat_hash_map<Id, uint32_t>& addresses, Id constant,
                std::span<uint8_t> bytes);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_CONSTANT_IMAGE_H_
