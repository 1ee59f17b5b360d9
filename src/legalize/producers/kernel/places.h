// Decides which variables keep their type and name.
//
// A variable stays typed if every pointer derived from it is known at compile time to be a path
// into it, and is only loaded, stored or copied through. Any other variable is "raw": it gets an
// address in an array of words (memories.h), where every cast and every offset means what it does
// in C.
//
//   float t[4][8];  t[i][j] = x;      t[i * 8 + j] = x;
//   uint u;  ((uchar*)&u)[i] = 1;     a byte of private_memory
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_PLACES_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_PLACES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

// A part of a variable, as the steps that lead to it from the pointer `base`.
struct Place {
  // Adds `index * scale` to the last index of the path, or with `descends`, appends it to the path.
  // An index of 0 stands for the number 1.
  struct Step {
    bool descends = false;
    Id index = 0;
    uint32_t scale = 0;
  };

  Id root = 0;
  Id type = 0;            // What is really there, whatever the pointer's type says.
  bool in_array = false;  // The last index of the path selects an element of an array.
  Id base = 0;
  std::vector<Step> steps;
};

class Places {
 public:
  // A variable, or a ByVal parameter.
  struct Root {
    Id id = 0;
    Owner owner = kNoKernel;
  };

  Places(const Source& in, const Kernels& kernels);

  // The roots that kernels reach, in the order in which they are met.
  const std::vector<Root>& roots() const { return roots_; }
  // The variables whose addresses stand in the initializers of tables. Both kinds are raw.
  const std::vector<Id>& in_tables() const { return in_tables_; }
  // Null unless `pointer` leads into a typed variable.
  const Place* Typed(Id pointer) const;
  // The part at `pointer` that a load or store of `type` touches. It has that type, or one of the
  // same size, or is a vector of three lanes where `type` has four.
  std::optional<Place> Accessed(Id pointer, Id type) const;
  // The type as which OpCopyMemory or OpCopyMemorySized can move its bytes, or 0.
  Id CopiedType(const spirv::CopyMemory& copy) const;
  // Whether `pointer` leads into a constant of zeros: llvm-spirv's form of memset.
  bool IsZeros(Id pointer) const;
  // Whether a ByVal parameter is lowered to a value. A value would lose a union's bytes where its
  // first member has padding, so the others are copied from an address.
  bool PassedAsValue(Id parameter) const { return as_value_.contains(parameter); }

 private:
  void AddRoot(Id id, Owner owner);
  void FindAddressesInTables();
  void Visit(const spirv::Instruction& instruction);
  std::optional<Place> At(Id pointer) const;
  std::optional<Place> Index(const spirv::AccessChain& chain) const;
  bool Descend(Place& place, Id index) const;
  Id TypeOfSize(Id pointer, uint64_t size) const;
  void Access(Id pointer, Id type);
  void Escape(Id pointer);

  const Source& in_;
  std::vector<Root> roots_;
  std::vector<Id> in_tables_;
  absl::flat_hash_map<Id, size_t> root_indices_;
  absl::flat_hash_map<Id, Place> places_;
  absl::flat_hash_set<Id> raw_;
  absl::flat_hash_set<Id> as_value_;
};

// What the analyses and the lowering must agree on.
inline bool IsAnyAccessChain(spv::Op op) {
  return spirv::IsAccessChain(op) || spirv::IsPtrAccessChain(op);
}
bool IsPointerCast(const Source& in, const spirv::Instruction& instruction);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_PLACES_H_
