// What the families of instructions share while a module is lowered, and the families themselves.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_LOWERING_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_LOWERING_H_

#include <functional>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/builder.h"
#include "legalize/memory/accessor.h"
#include "legalize/producers/kernel/fast_math.h"
#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/memories.h"
#include "legalize/producers/kernel/narrowing.h"
#include "legalize/producers/kernel/places.h"
#include "legalize/producers/kernel/source.h"
#include "legalize/producers/kernel/spaces.h"
#include "legalize/producers/kernel/types.h"
#include "legalize/producers/kernel/work_items.h"

namespace spv2wgsl::legalize::kernel {

using memory::Address;

struct Lowering {
  Lowering(Source& source, Builder& builder, const Kernels& found, const Options& options);

  // From ids of the input to ids of the output.
  Id Value(Id id);
  void Define(Id id, Id value);
  Id Index(Id id) { return narrowing.Low(Value(id)); }
  Address AddressOf(Id pointer, uint32_t alignment, bool is_volatile = false);

  // `type` is a type of the input, and `value` a value of the output. A scalar has one lane.
  Ids Lanes(Id type, Id value);
  Id FromLanes(Id type, const Ids& lanes);
  // Applies `apply(result type, operands)` to four lanes at a time. `operands` are values of the
  // output; a scalar among them goes to every call.
  Id PerQuad(Id type, const Ids& operands, const std::function<Id(Id, const Ids&)>& apply);

  // Loads and stores through a pointer of the input, be it typed or raw.
  Id Load(Id pointer, Id type, uint32_t alignment, bool is_volatile = false);
  void Store(Id pointer, Id type, Id value, uint32_t alignment, bool is_volatile = false);
  Id LoadRaw(const Address& address, Id type);
  void StoreRaw(const Address& address, Id type, Id value);
  // The indices, from its root, of a typed place.
  Ids Path(const Place& place);
  bool IsShared(const Place& place) const { return SpaceOfRoot(in, place.root) == kLocal; }

  Source& in;
  Builder& out;
  const Kernels& kernels;
  Places places;
  Spaces spaces;
  Types types;
  Memories memories;
  memory::Accessor raw;
  Narrowing narrowing;
  WorkItems work_items;
  FastMath fast_math;
  Owner owner = kNoKernel;             // Of the function being lowered.
  std::vector<Id> values;              // For a typed root, its variable.
  absl::flat_hash_map<Id, Ids> paths;  // Of typed pointers.
};

// Each returns the result, 0 if there is none, or nothing if the instruction is not of its family.
std::optional<Id> LowerPointerInstruction(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerSynchronization(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerComposite(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerBitcast(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerConversion(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerArithmetic(Lowering& l, const spirv::Instruction& instruction);
std::optional<Id> LowerOpenClStd(Lowering& l, const spirv::Instruction& instruction);

// Gives a root its variable or its address.
void DeclareRoot(Lowering& l, Id root);
// Declares a kernel's uniform buffer, and defines its parameters.
void LoadArguments(Lowering& l, const Kernel& kernel);
void LowerFunctions(Lowering& l);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_LOWERING_H_
