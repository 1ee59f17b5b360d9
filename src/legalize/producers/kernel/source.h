// The Kernel module being lowered: its instructions, how its types lie in memory, and where to
// report what cannot be lowered.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SOURCE_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SOURCE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "spirv/module.h"
#include "spirv/views.h"
#include "support/diagnostics.h"

namespace spv2wgsl::legalize::kernel {

using spirv::As;
using spirv::IsOneOf;
using spirv::Word;

// The most bytes in one variable, and in all the variables of one address space.
inline constexpr uint32_t kMaxBytes = 1U << 24;

// A type as OpenCL C lays it out (OpenCL C 3.0, 6.3.5): a vector is aligned to its size, and one
// of three lanes takes the room of four.
struct Shape {
  enum Kind : uint8_t { kNone, kBool, kInt, kFloat, kVector, kArray, kStruct, kPointer, kHandle };

  Kind kind = kNone;
  uint32_t bits = 0;   // Of a number, or of a vector's lane.
  uint32_t count = 1;  // Lanes or elements.
  Id element = 0;      // Of a vector or an array; what a pointer points to.
  std::vector<Id> members;
  std::vector<uint32_t> offsets;
  // Nested arrays are lowered to one array of `flat_count` elements of the type `flat_element`.
  Id flat_element = 0;
  uint32_t flat_count = 1;
  uint32_t size = 0;  // Saturates.
  uint32_t alignment = 1;
  uint32_t scalar_alignment = 1;  // The size of its widest number.
  bool misaligned = false;        // Packing has put a number at no multiple of its size.
  uint32_t depth = 0;
  bool padded = false;
  bool has_pointer = false;
  spv::StorageClass storage = spv::StorageClass::Max;
  std::string_view missing;  // The feature that computing with this type needs, if WebGPU lacks it.

  bool wide() const { return kind == kVector && count > 4; }
  uint32_t lanes() const { return kind == kVector ? count : 1; }
};

class Source {
 public:
  struct Argument {
    Id parameter;
    Id value;
  };

  // `at` is the origin of the output's cursor.
  Source(const spirv::Module& module, Diagnostics& diagnostics, Origin& at);

  const spirv::Module& module() const { return module_; }
  const spirv::Instruction& operator[](Id id) const { return module_[id]; }
  const Shape& shape(Id type) const;
  const Shape& ShapeOfValue(Id value) const { return shape(module_[value].type); }
  Id Pointee(Id pointer) const { return ShapeOfValue(pointer).element; }
  // Whether `value` is a float, or a vector of them.
  bool HoldsFloats(Id value) const;
  // The value of an integer constant, or the default of a specialization constant if `or_default`.
  std::optional<uint64_t> Integer(Id id, bool or_default = false) const;
  // Whether a pointer parameter stands for a copy of what it points to.
  bool IsByVal(Id parameter) const { return by_val_.contains(parameter); }
  // Before OpenCL C 2.0, every atomic function is relaxed, whatever its instruction says.
  bool has_only_relaxed_atomics() const { return has_only_relaxed_atomics_; }
  // The operands that are ids, without the result type.
  std::vector<Id> Inputs(const spirv::Instruction& instruction) const;
  // Of a call, one for each of the callee's parameters.
  std::vector<Argument> Arguments(const spirv::Instruction& call) const;
  // A SpecId that the module does not use: `wanted`, unless the module has its own.
  uint32_t FreeSpecId(uint32_t wanted) const { return first_free_spec_id_ + wanted; }

  // Reports, and all that is written, have the origin of the instruction last given to `At`.
  void At(const spirv::Instruction& instruction) { at_ = instruction.origin; }
  void Refuse(std::string_view feature, std::string_view hint);
  void RefuseSize(std::string_view what);
  void Warn(std::string_view code, std::string message, std::string_view hint);
  void Approximate(std::string_view code, std::string message, std::string_view hint);
  bool failed() const { return diagnostics_.failed(); }

 private:
  Shape Measure(const spirv::Instruction& type) const;

  const spirv::Module& module_;
  Diagnostics& diagnostics_;
  Origin& at_;
  uint32_t pointer_bytes_ = 8;
  uint32_t first_free_spec_id_ = 0;
  bool has_only_relaxed_atomics_ = false;
  std::vector<Shape> shapes_;
  std::vector<uint32_t> shape_indices_;  // By id.
  absl::flat_hash_set<Id> by_val_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_SOURCE_H_
