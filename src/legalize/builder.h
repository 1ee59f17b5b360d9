// A `Rewriter` with shorthand for passes that write much code: it works out result types, and
// leaves out what constants make needless. It has no state of its own.
//
//   out.WithConstant(OpIMul, i, 4)     OpIMul %uint %i %uint_4, or %uint_12 if `i` is %uint_3
//
// Like the rewriter's, every accessor is total, because a pass may carry on after an error.
#ifndef SPV2WGSL_LEGALIZE_BUILDER_H_
#define SPV2WGSL_LEGALIZE_BUILDER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "spirv/rewriter.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::legalize {

using Ids = std::vector<Id>;

class Builder : public spirv::Rewriter {
 public:
  using Rewriter::Rewriter;

  // Types. One lane is a scalar.

  // These two also declare the capability that the width needs. The integer is unsigned.
  Id Int(uint32_t bits);
  Id Float(uint32_t bits);
  Id ArrayType(Id element, uint32_t length);
  // `scalar`, in as many lanes as `type` has.
  Id Like(Id type, Id scalar) { return VectorType(scalar, Lanes(type)); }

  Id TypeId(Id value) const { return (*this)[value].type; }
  Id Scalar(Id type) const;
  uint32_t Lanes(Id type) const;
  uint32_t Bits(Id type) const;  // Of a lane; 0 if that is no number.
  bool IsFloat(Id type) const { return (*this)[Scalar(type)].op == spv::Op::OpTypeFloat; }
  bool IsBool(Id type) const { return (*this)[Scalar(type)].op == spv::Op::OpTypeBool; }
  // The type of a composite's member, or of every element, column or lane.
  Id Part(Id type, uint32_t member = 0) const;

  // Constants and declarations.

  Id Null(Id type);
  // The bits of a scalar OpConstant.
  std::optional<uint64_t> ValueOf(Id scalar) const;
  // A specialization constant of 32 bits.
  Id Override(std::string_view name, uint32_t spec_id, uint32_t value);
  void Bind(Id variable, uint32_t set, uint32_t binding);
  void MemberOffset(Id type, uint32_t member, uint32_t offset);

  // Instructions, at the cursor.

  Id Load(Id pointer, bool is_volatile = false);
  void Store(Id pointer, Id value, bool is_volatile = false);
  Id Chain(Id base, const Ids& path);
  Id Compare(spv::Op op, Id left, Id right);
  Id Select(Id condition, Id if_true, Id if_false);

  // These write nothing where constants, or the operand's definition, give the result.
  Id Binary(spv::Op op, Id left, Id right);  // Of the left operand's type.
  Id WithConstant(spv::Op op, Id left, uint64_t right);
  Id Extract(Id composite, uint32_t index);
  Id Construct(Id type, const Ids& parts);
  Id Splat(Id value, uint32_t lanes);
  Id Bitcast(Id type, Id value);
  Id Resize(Id value, uint32_t bits, bool is_signed = false);  // An integer or a float.

  // Calls a `SharedFunction`. Control flow goes in these, so that no block of the caller is split.
  Id Call(std::string_view name, const Ids& variant, const Ids& arguments,
          const std::function<Id(const Ids&)>& body);
  // In such a function: `for (i = first; i < end; i += step) body(i)`.
  void Loop(Id first, Id end, Id step, const std::function<void(Id)>& body);
  // The same, from 0 by 1.
  void Repeat(uint32_t count, const std::function<void(Id)>& body);
  // In such a function: `while (true) { if (body()) break; }`.
  void RepeatUntil(const std::function<Id()>& body);
  // In such a function: `if (condition) return body();`, where 0 is no value.
  void ReturnIf(Id condition, const std::function<Id()>& body);
};

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_BUILDER_H_
