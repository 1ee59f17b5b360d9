// The signature of each translated instruction: what its result and each of its operands must be.
//
//   {{OpFAdd, OpFSub}, Result(kFloats), {kSameAsResult, kSameAsResult}}
//
// says that both give a float or a vector of floats, and take two operands of that type.
#ifndef SPV2WGSL_VALIDATE_SIGNATURE_TABLE_H_
#define SPV2WGSL_VALIDATE_SIGNATURE_TABLE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "validate/relations.h"

namespace spv2wgsl::validate {

enum class Constraint : uint8_t {
  kUnchecked,  // No result, or one of any type.
  kNotAValue,  // A literal, a label or a function.
  kValue,      // Of any type that a value can have.

  // A scalar.
  kBool,
  kInt,
  kFloat,

  // A scalar or a vector, with as many components as the result.
  kBools,
  kInts,
  kFloats,

  // A scalar or a vector, with any number of components.
  kAnyBools,
  kAnyInts,
  kAnyFloats,
  kAnyNumbers,
  kScalarOrVector,

  // Of a fixed width and number of components.
  kInt32,
  kInt32x4,
  kFloat32x2,
  kFloat32x4,

  kMatrix,
  kPointer,
  kImage,
  kSampledImage,
  kSampler,

  // By comparison with the result or with the first operand.
  kSameAsResult,
  kSameAsFirst,
  kComponentOfResult,
  kIntsLikeResult,  // The same width and number of components, signed or not.
  kIntsLikeFirst,
};

struct Operand {
  enum class Count : uint8_t { kOne, kOptional, kRepeated };

  // NOLINTNEXTLINE(google-explicit-constructor)
  consteval Operand(Constraint what, Count how_many = Count::kOne)
      : constraint(what), count(how_many) {}

  Constraint constraint;
  Count count;
};

// Required operands come first, then optional ones, then those that repeat. These last repeat
// together, any number of times or not at all.
class OperandList {
 public:
  consteval OperandList(std::initializer_list<Operand> operands) {
    for (const Operand& operand : operands) {
      constraints_[size_++] = operand.constraint;
      if (operand.count == Operand::Count::kOne) ++required_;
      if (operand.count == Operand::Count::kRepeated) ++repeated_;
    }
  }

  bool AllowsCount(size_t count) const {
    if (count < required_) return false;
    if (repeated_ == 0) return count <= size_;
    return repeated_ == 1 || (count - FirstRepeated()) % repeated_ == 0;
  }

  // `index` is below a count that the list allows.
  Constraint operator[](size_t index) const {
    if (index < size_) return constraints_[index];
    return constraints_[FirstRepeated() + (repeated_ == 1 ? 0 : (index - size_) % repeated_)];
  }

 private:
  size_t FirstRepeated() const { return size_t{size_} - repeated_; }

  std::array<Constraint, 6> constraints_ = {};
  uint8_t size_ = 0;
  uint8_t required_ = 0;
  uint8_t repeated_ = 0;
};

struct Signature {
  Constraint result;
  OperandList operands;
  Relation relation;  // What else must hold among them, or null.
};

// Each is null for an instruction that has no signature.
const Signature* CoreSignature(spv::Op op);
const Signature* GlslSignature(uint32_t number);  // Of GLSL.std.450.

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_SIGNATURE_TABLE_H_
