// What the passes on numbers share: a walk that replaces one instruction by several, and the steps
// that they are made of. What a rule emits is lowered in its turn, so a rule takes one step only:
// from a vector to its components, or from `a >= b` to `!(a < b)`.
#ifndef SPV2WGSL_LEGALIZE_NUMBERS_LOWERING_H_
#define SPV2WGSL_LEGALIZE_NUMBERS_LOWERING_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "legalize/builder.h"
#include "legalize/notes.h"
#include "legalize/numbers/operations.h"
#include "spirv/shape.h"

namespace spv2wgsl::legalize::numbers {

class Lowering {
 public:
  // Whether a pass is about the integers of this width.
  using Widths = bool (*)(uint32_t bits);
  // Changes an instruction, with the cursor before it, or returns false.
  using Rule = std::function<bool(spirv::Node&)>;

  static bool IsDeclared(const spirv::Module& module, Widths widths);

  Lowering(const spirv::Module& module, Notes& all_notes, Widths widths)
      : out(module), notes(all_notes), widths_(widths) {}

  // Gives `rule` each instruction and each OpSpecConstantOp whose result or operand `Concerns`.
  std::unique_ptr<spirv::Module> Run(const Rule& rule);

  // Types. Only a scalar or a vector has a shape here.
  spirv::Shape ShapeOf(Id type) const;
  spirv::Shape ShapeOfValue(Id value) const { return ShapeOf(out[value].type); }
  bool Concerns(Id type) const;
  bool ConcernsValue(Id value) const { return Concerns(out[value].type); }
  Id WordsType(uint32_t count, bool is_signed = false);
  // The 32-bit integers with as many components as `type`.
  Id WordsLike(Id type, Sign sign);

  // Steps. Each is an intermediate result (see `Notes`), unless it is kept.
  Id Step(spv::Op op, Id type, spirv::Words operands) { return Note(out.Emit(op, type, operands)); }
  Id Note(Id step);
  // For a step that is used more than once.
  Id Keep(Id step);
  // A scalar is each of its own components.
  Id Component(Id value, uint32_t index);
  Id Componentwise(Id type, const std::function<Id(uint32_t)>& make);
  // An integer as one of `type`: cut, or extended as `sign` says.
  Id Resize(Id value, Id type, Sign sign);
  Id ToWords(Id value, Sign sign) { return Resize(value, WordsLike(out[value].type, sign), sign); }

  // Makes `inst` give `value`, which has its type. Always true, as a rule's answer.
  bool Define(spirv::Node& inst, Id value);

  // Resizes to 32 bits each operand that `inst` reads and that `Concerns`. Says whether any did.
  bool ResizeOperands(spirv::Node& inst);
  // The same, and a computed result that `Concerns` is computed in 32 bits and then resized.
  // `mend` may take further steps between the two.
  bool WorkInWords(spirv::Node& inst, const std::function<Id(Id)>& mend = nullptr);

  Builder out;
  Notes& notes;

 private:
  bool IsSigned(Id type, Sign sign) const;
  bool Touches(const spirv::Instruction& inst) const;
  bool Lower(spirv::Node& inst, const Rule& rule);
  void LowerConstant(const spirv::Instruction& constant, const Rule& rule);
  Id ConstantToWords(Id constant, Sign sign);

  const Widths widths_;
};

}  // namespace spv2wgsl::legalize::numbers

#endif  // SPV2WGSL_LEGALIZE_NUMBERS_LOWERING_H_
