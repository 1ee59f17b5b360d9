#include "validate/signatures.h"

#include <span>

#include "validate/declarations.h"
#include "validate/signature_table.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;
using enum Constraint;

bool IsExactly(Shape shape, spv::Op scalar, uint32_t bits, uint32_t count) {
  return shape.Of(scalar, count) && shape.bits == bits;
}

bool IsIntsLike(Shape shape, Shape model) {
  return IsExactly(shape, OpTypeInt, model.bits, model.rows);
}

class Matcher {
 public:
  Matcher(const Module& module, const Function* function, const Instruction& inst)
      : module_(module), function_(function), inst_(inst) {}

  bool Fits(const Signature* signature, std::span<const uint32_t> operands) {
    if (signature == nullptr) return true;
    first_ = operands.empty() ? 0 : module_[operands[0]].type;
    if (!signature->operands.AllowsCount(operands.size()) || !Is(signature->result, inst_.type))
      return false;
    for (size_t i = 0; i < operands.size(); ++i) {
      const Constraint constraint = signature->operands[i];
      if (constraint == kNotAValue) continue;
      if (!IsInScope(operands[i]) || !Is(constraint, module_[operands[i]].type)) return false;
    }
    return signature->relation == nullptr || signature->relation(module_, inst_);
  }

 private:
  // A value precedes its uses, so no walk from a use to its operands is endless.
  bool IsInScope(Id id) const {
    const Instruction* value = &module_[id];
    if (value->type == 0 || value->op == OpFunction) return false;
    if (function_ == nullptr) return value < &module_[inst_.id];
    if (IsGlobal(module_, id)) return true;
    return value > function_->definition &&
           value < (inst_.op == OpPhi ? function_->blocks.back().terminator : &inst_);
  }

  Shape ShapeOfType(Id type) const { return ShapeOf(module_, type); }
  Shape Result() const { return ShapeOfType(inst_.type); }

  // The commonest constraints come first.
  bool Is(Constraint constraint, Id type) const {
    if (constraint == kSameAsResult && type == inst_.type && type != 0) return true;
    if (constraint == kPointer) return module_[type].op == OpTypePointer;
    return constraint == kUnchecked || HasShape(constraint, type);
  }

  bool HasShape(Constraint constraint, Id type) const {
    switch (constraint) {
      case kUnchecked:
      case kPointer:
      case kNotAValue:
        return false;
      case kValue:
        return IsSized(module_, type);
      case kBool:
        return ShapeOfType(type).Of(OpTypeBool, 1);
      case kInt:
        return ShapeOfType(type).Of(OpTypeInt, 1);
      case kFloat:
        return ShapeOfType(type).Of(OpTypeFloat, 1);
      case kBools:
        return ShapeOfType(type).Of(OpTypeBool, Result().rows);
      case kInts:
        return ShapeOfType(type).Of(OpTypeInt, Result().rows);
      case kFloats:
        return ShapeOfType(type).Of(OpTypeFloat, Result().rows);
      case kAnyBools:
        return ShapeOfType(type).Of(OpTypeBool);
      case kAnyInts:
        return ShapeOfType(type).Of(OpTypeInt);
      case kAnyFloats:
        return ShapeOfType(type).Of(OpTypeFloat);
      case kAnyNumbers:
        return ShapeOfType(type).IsNumbers();
      case kScalarOrVector:
        return ShapeOfType(type).columns == 1;
      case kInt32:
        return IsExactly(ShapeOfType(type), OpTypeInt, 32, 1);
      case kInt32x4:
        return IsExactly(ShapeOfType(type), OpTypeInt, 32, 4);
      case kFloat32x2:
        return IsExactly(ShapeOfType(type), OpTypeFloat, 32, 2);
      case kFloat32x4:
        return IsExactly(ShapeOfType(type), OpTypeFloat, 32, 4);
      case kMatrix:
        return ShapeOfType(type).IsMatrix();
      case kImage:
        return module_[type].op == OpTypeImage;
      case kSampledImage:
        return module_[type].op == OpTypeSampledImage;
      case kSampler:
        return module_[type].op == OpTypeSampler;
      case kSameAsResult:
        return SameType(module_, type, inst_.type);
      case kSameAsFirst:
        return SameType(module_, type, first_);
      case kComponentOfResult:
        return ShapeOfType(type) == Result().Resized(1);
      case kIntsLikeResult:
        return IsIntsLike(ShapeOfType(type), Result());
      case kIntsLikeFirst:
        return IsIntsLike(ShapeOfType(type), ShapeOfType(first_));
    }
    return false;
  }

  const Module& module_;
  const Function* function_;
  const Instruction& inst_;
  Id first_ = 0;  // The type of the first operand.
};

// The rules that involve the function itself.
bool BelongsIn(const Module& module, const Function& function, const Instruction& inst) {
  const Id result = function.definition->type;
  switch (inst.op) {
    case OpReturn:
      return module[result].op == OpTypeVoid;
    case OpReturnValue:
      return SameType(module, module[As<spirv::Unary>(inst).operand].type, result);
    case OpVariable:
      return As<spirv::Variable>(inst).storage == spv::StorageClass::Function;
    default:
      // No block can hold these.
      return !spirv::IsTypeDeclaration(inst.op) && !spirv::IsConstant(inst.op) &&
             !spirv::IsOneOf(inst.op, OpFunction, OpFunctionParameter, OpFunctionEnd);
  }
}

}  // namespace

bool FitsSignature(const Module& module, const Function* function, const Instruction& inst) {
  if (inst.type != 0 && !IsType(module, inst.type)) return false;
  if (function != nullptr && !BelongsIn(module, *function, inst)) return false;
  Matcher matcher(module, function, inst);
  if (inst.op != OpExtInst) return matcher.Fits(CoreSignature(inst.op), inst.From(0));
  const auto call = As<spirv::ExtInst>(inst);
  return module[call.set].String(0) != spirv::kGlslSet ||
         matcher.Fits(GlslSignature(call.number), call.operands);
}

}  // namespace spv2wgsl::validate
