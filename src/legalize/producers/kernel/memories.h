// A kernel's address format: one array of words for each space, with the raw variables placed in
// them. legalize/memory/ writes the accesses.
//
//   0x00000000  memory, the storage buffer       0xFE000000  local_memory
//   0xFC000000  constant_memory                  0xFF000000  local_arguments
//   0xFD000000  private_memory
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_MEMORIES_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_MEMORIES_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/builder.h"
#include "legalize/memory/format.h"
#include "legalize/producers/kernel/places.h"
#include "legalize/producers/kernel/source.h"
#include "legalize/producers/kernel/spaces.h"

namespace spv2wgsl::legalize::kernel {

class Memories {
 public:
  // Gives every raw root its address.
  Memories(Source& in, Builder& out, const Places& places);

  // Its memories are in the order of `Space`. This must outlive it.
  memory::AddressFormat Format();
  Id AddressOfRoot(Id root) { return out_.Uint(addresses_[root]); }

  // Null is address 0, which is also where the buffer starts. If the module can tell the two apart,
  // reflection asks the host to leave that place free.
  void NoteThatNullIsSeen() { null_is_seen_ = true; }
  // Call it once every kernel is written.
  void DescribeBuffer();

 private:
  memory::WordArray Declare(Space space);
  Id DeclareBuffer();
  Id ConstantWords(Id type, uint32_t length);

  Source& in_;
  Builder& out_;
  absl::flat_hash_map<Id, uint32_t> addresses_;
  std::array<uint32_t, kSpaceCount> sizes_{};
  std::vector<Id> constants_;
  Id buffer_ = 0;
  bool null_is_seen_ = false;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_MEMORIES_H_
