// Finds the memories that each pointer may point into.
//
// A pointer's type does not say: a generic pointer can point anywhere, and a constant one into the
// storage buffer or into a table of the program. Spaces flow from variables and kernel arguments
// through values, calls and typed variables. All raw memory and all integers count as one cell.
// Where more than one space remains, the address's top byte decides at run time, so no function
// has to be inlined or copied.
//
//   int* p = c ? &own : given;  *p = 1;      private or global: store_word(1, p) tests p
//   int* q = given + 1;  *q = 1;             global: memory.words[q >> 2] = 1
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SPACES_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SPACES_H_

#include <cstdint>
#include <vector>

#include "legalize/memory/format.h"
#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/places.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

// In the order of their addresses.
enum Space : uint8_t { kGlobal, kConstant, kPrivate, kLocal, kLocalArguments, kSpaceCount };

using SpaceSet = memory::MemorySet;
constexpr SpaceSet Only(Space space) { return 1U << space; }

// Global memory starts at 0. The others take the last four stretches of `kMaxBytes`.
constexpr uint32_t FirstAddress(Space space) {
  return space == kGlobal ? 0 : 0 - (kSpaceCount - space) * kMaxBytes;
}

// Where a raw variable or ByVal parameter lives.
Space SpaceOfRoot(const Source& in, Id root);

class Spaces {
 public:
  Spaces(const Source& in, const Kernels& kernels, const Places& places);

  // Never empty.
  SpaceSet Of(Id pointer) const;

 private:
  void Visit(const spirv::Instruction& instruction);
  void Flow(Id from, Id to);
  Id Cell(Id pointer) const;

  const Source& in_;
  const Places& places_;
  // By id. A function stands for its result, a typed root for its contents, 0 for raw memory.
  std::vector<SpaceSet> sets_;
  std::vector<std::vector<Id>> edges_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SPACES_H_
