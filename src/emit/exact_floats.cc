#include "emit/exact_floats.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "spirv/constant_folder.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using W = wgsl::Op;

enum class Kind : uint8_t {
  kBinary,
  kProduct,  // Of vectors and matrices.
  kOrdered,
  kUnordered,
  kFromFloat,
  kFromInteger,
  kNegation,
  kOther,  // WGSL's own is used whole.
};

struct Row {
  Op op;
  Kind kind;
  W wgsl = W::kNone;
};

constexpr Row kRows[] = {
    {Op::OpFAdd, Kind::kBinary, W::kAdd},
    {Op::OpFSub, Kind::kBinary, W::kSubtract},
    {Op::OpFMul, Kind::kBinary, W::kMultiply},
    {Op::OpFDiv, Kind::kBinary, W::kDivide},
    {Op::OpVectorTimesScalar, Kind::kBinary, W::kMultiply},
    {Op::OpMatrixTimesScalar, Kind::kBinary, W::kMultiply},
    {Op::OpDot, Kind::kProduct},
    {Op::OpVectorTimesMatrix, Kind::kProduct},
    {Op::OpMatrixTimesVector, Kind::kProduct},
    {Op::OpMatrixTimesMatrix, Kind::kProduct},
    {Op::OpFOrdEqual, Kind::kOrdered, W::kEqual},
    {Op::OpFOrdNotEqual, Kind::kOrdered, W::kNotEqual},
    {Op::OpFOrdLessThan, Kind::kOrdered, W::kLess},
    {Op::OpFOrdGreaterThan, Kind::kOrdered, W::kGreater},
    {Op::OpFOrdLessThanEqual, Kind::kOrdered, W::kLessEqual},
    {Op::OpFOrdGreaterThanEqual, Kind::kOrdered, W::kGreaterEqual},
    {Op::OpFUnordEqual, Kind::kUnordered, W::kEqual},
    {Op::OpFUnordNotEqual, Kind::kUnordered, W::kNotEqual},
    {Op::OpFUnordLessThan, Kind::kUnordered, W::kLess},
    {Op::OpFUnordGreaterThan, Kind::kUnordered, W::kGreater},
    {Op::OpFUnordLessThanEqual, Kind::kUnordered, W::kLessEqual},
    {Op::OpFUnordGreaterThanEqual, Kind::kUnordered, W::kGreaterEqual},
    {Op::OpFConvert, Kind::kFromFloat},
    {Op::OpConvertSToF, Kind::kFromInteger},
    {Op::OpConvertUToF, Kind::kFromInteger},
    {Op::OpFNegate, Kind::kNegation},
    {Op::OpOuterProduct, Kind::kOther},
    {Op::OpFRem, Kind::kOther},
    {Op::OpFMod, Kind::kOther},
    {Op::OpExtInst, Kind::kOther},
};

// A conversion from an integer keeps its rules when the library does it.
const Row* RowOf(const Body& body, const Instruction& inst) {
  if (inst.op != Op::OpFunctionCall) return FindRow(kRows, inst.op);
  const auto& library = body.context.notes.library_functions;
  const auto found = library.find(As<spirv::FunctionCall>(inst).function);
  const Row* row = found != library.end() ? FindRow(kRows, found->second.op) : nullptr;
  return row != nullptr && row->kind == Kind::kFromInteger ? row : nullptr;
}

bool Compares(const Row& row) { return row.kind == Kind::kOrdered || row.kind == Kind::kUnordered; }

FloatRules RulesOf(Body& body, const Instruction& inst, const Row& row) {
  const Numeric type = Compares(row) ? body.NumericOfValue(As<spirv::Unary>(inst).operand)
                                     : body.NumericOfType(inst.type);
  if (!type.IsFloat()) return {};
  FloatRules rules = body.context.floats.Of(inst, type.bits);
  if (Compares(row)) {
    rules.keeps_order = false;
    rules.rounding.reset();
  } else if (inst.op == Op::OpExtInst) {
    // A function has only its stated accuracy, and an exact user of its result hides that itself.
    rules.keeps_order = body.module.Has(inst.id, spv::Decoration::NoContraction);
    rules.keeps_specials = false;
  } else if (row.kind == Kind::kNegation || row.kind == Kind::kFromInteger) {
    rules.keeps_order = false;
  }
  return rules;
}

class ExactEmitter {
 public:
  ExactEmitter(Body& body, const Instruction& inst, const Row& row, const FloatRules& rules)
      : body_(body), builder_(body.builder), inst_(inst), row_(row), rules_(rules) {}

  void Emit(Handler usual) {
    RefuseWhatIsInexact();
    if (Compares(row_)) return body_.Define(inst_, Compare());
    if (row_.kind == Kind::kBinary) return body_.Define(inst_, Binary());
    if (row_.kind == Kind::kProduct) {
      const Expr* left = Operand(operands_.left);
      return body_.Define(inst_, Product(left, Operand(operands_.right)));
    }
    if (inst_.op == Op::OpFConvert) return body_.Define(inst_, Convert());

    absl::InlinedVector<std::pair<Id, const Expr*>, 3> originals;
    for (const Id id :
         inst_.op == Op::OpExtInst ? As<spirv::ExtInst>(inst_).operands : inst_.From(0)) {
      if (row_.kind == Kind::kFromInteger || !body_.NumericOfValue(id).IsFloat()) continue;
      originals.emplace_back(id, body_.Get(id));
      body_.ValueOf(id).expr = Operand(id);
    }
    usual(body_, inst_);
    std::for_each(originals.rbegin(), originals.rend(), [&](const auto& original) {
      body_.ValueOf(original.first).expr = original.second;
    });
    const Expr* result = body_.ValueOf(inst_.id).expr;
    if (result == nullptr) return;
    // A driver may take `f32(i32(x))` for `trunc(x)`, which can be -0. Adding +0 mends that.
    if (row_.kind == Kind::kFromInteger && rules_.keeps_specials)
      result =
          builder_.Binary(W::kAdd, result, Call("opaque", builder_.Zero(result->type->Scalar())));
    body_.Define(inst_, Finish(result));
  }

 private:
  void RefuseWhatIsInexact() {
    const bool from_integer = row_.kind == Kind::kFromInteger;
    const bool rounds = row_.kind != Kind::kNegation && inst_.op != Op::OpFConvert;
    if (rounds && rules_.rounding.value_or(spv::FPRoundingMode::RTE) != spv::FPRoundingMode::RTE) {
      body_.env.Approximation("float-controls",
                              "WGSL cannot round this instruction in a chosen direction",
                              "compile the shader without the rounding mode");
    }
    if (rules_.keeps_subnormals && !from_integer) {
      body_.env.Approximation(
          "float-controls",
          "WGSL lets a device flush subnormal numbers, which DenormPreserve forbids",
          "compile the shader without that execution mode");
    }
  }

  // Applies `change`, which takes and gives f32s, to a scalar, a vector or each column of a matrix.
  template <typename Change>
  const Expr* AsFloats(const Expr* value, const Change& change) {
    const Type* type = value->type;
    if (!type->Is(TypeKind::kMatrix))
      return builder_.Convert(type->Scalar()->kind,
                              change(builder_.Convert(TypeKind::kF32, value)));
    value = body_.Let(value);
    ExprList columns;
    for (uint32_t i = 0; i < type->count; ++i)
      columns.push_back(AsFloats(builder_.Extract(value, i), change));
    return builder_.Construct(type, columns);
  }

  const Expr* Call(std::string_view helper, const Expr* value) {
    return AsFloats(
        value, [&](const Expr* x) { return builder_.CallHelper(helper, x->type, x->type, {x}); });
  }

  const Expr* Flush(const Expr* value) {
    const Expr* smallest = builder_.U32(value->type->Scalar()->size == 2 ? 0x38800000 : 0x00800000);
    return AsFloats(value, [&](const Expr* x) {
      return builder_.CallHelper("flush_subnormal", x->type, x->type, {x, smallest});
    });
  }

  const Expr* Finish(const Expr* result) {
    if (rules_.flushes_subnormals) result = Flush(result);
    return rules_.IsExact() ? Call("opaque", result) : result;
  }

  // Whether every component is a normal number, of which a driver can make nothing wrong.
  bool IsPlainConstant(Id id) const {
    const Instruction& constant = body_.module[id];
    if (constant.op == Op::OpConstantComposite)
      return std::ranges::all_of(constant.From(0), [&](Id part) { return IsPlainConstant(part); });
    if (constant.op != Op::OpConstant) return false;
    const uint32_t bits = body_.NumericOfValue(id).bits;
    const float value = spirv::FloatValue(ConstantWord(body_.module, id), bits);
    return std::isnormal(value) && (bits != 16 || std::abs(value) >= 0x1p-14F);
  }

  // The rules under which an instruction of `kRows` made the value.
  FloatRules OriginOf(Id id) const {
    const Row* row = RowOf(body_, body_.module[id]);
    return row != nullptr ? RulesOf(body_, body_.module[id], *row) : FloatRules();
  }

  bool NeedsHiding(Id id) const {
    if (!rules_.IsExact() || IsPlainConstant(id) || OriginOf(id).IsExact()) return false;
    const Instruction& source = body_.module[id];
    if (source.op != Op::OpLoad) return rules_.keeps_specials || source.op != Op::OpConstant;
    // A driver can forward a store to a load, but not from outside the shader.
    const spv::StorageClass storage =
        spirv::StorageOf(body_.module, As<spirv::Load>(source).pointer);
    return storage != spv::StorageClass::Input && storage != spv::StorageClass::PushConstant &&
           !interface::IsResourceStorage(storage);
  }

  const Expr* Flushed(Id id) {
    const bool flushes =
        body_.context.floats.Of(inst_, body_.NumericOfValue(id).bits).flushes_subnormals;
    const bool is_normal = IsPlainConstant(id) || OriginOf(id).flushes_subnormals;
    return flushes && !is_normal ? body_.Let(Flush(body_.Get(id))) : body_.Get(id);
  }

  const Expr* Operand(Id id) {
    return NeedsHiding(id) ? body_.Let(Call("opaque", Flushed(id))) : Flushed(id);
  }

  const Expr* Binary() {
    const Expr* left = Operand(operands_.left);
    // `x - x` and `x / x` are NaN for some x, so the two must not look alike: the right one is
    // hidden once more than the left.
    const bool may_cancel = rules_.keeps_specials &&
                            (row_.wgsl == W::kSubtract || row_.wgsl == W::kDivide) &&
                            !IsPlainConstant(operands_.left) && !IsPlainConstant(operands_.right);
    const Expr* right =
        may_cancel ? Call("opaque", Flushed(operands_.right)) : Operand(operands_.right);
    if (may_cancel && NeedsHiding(operands_.left)) right = Call("opaque", right);
    return Finish(builder_.Binary(row_.wgsl, left, right));
  }

  // As products and sums that are each rounded.
  const Expr* Product(const Expr* left, const Expr* right) {
    const auto part = [&](const Expr* of, uint32_t i) { return builder_.Extract(of, i); };
    if (right->type->Is(TypeKind::kMatrix)) {
      ExprList parts;
      for (uint32_t i = 0; i < right->type->count; ++i)
        parts.push_back(body_.Let(Product(left, part(right, i))));
      return builder_.Construct(body_.TypeOf(inst_.type), parts);
    }
    const Expr* sum = nullptr;
    for (uint32_t i = 0; i < right->type->count; ++i) {
      const Expr* term = Finish(builder_.Binary(W::kMultiply, part(left, i), part(right, i)));
      sum = body_.Let(sum == nullptr ? term : Finish(builder_.Binary(W::kAdd, sum, term)));
    }
    return sum != nullptr ? sum : right;
  }

  const Expr* Compare() {
    const Expr* operands[] = {Flushed(operands_.left), Flushed(operands_.right)};
    const Expr* holds = builder_.Binary(row_.wgsl, operands[0], operands[1]);
    const Expr* unordered = nullptr;
    for (uint32_t i = 0; i < 2; ++i) {
      if (operands[i]->IsConstant()) continue;  // WGSL has no constant NaN.
      const Expr* is_nan =
          builder_.CallHelper("is_nan", operands[i]->type, holds->type, {operands[i]});
      unordered = unordered != nullptr ? builder_.Or(unordered, is_nan) : is_nan;
    }
    if (unordered == nullptr) return holds;
    return row_.kind == Kind::kOrdered ? builder_.And(builder_.Not(unordered), holds)
                                       : builder_.Or(unordered, holds);
  }

  const Expr* Convert() {
    const TypeKind scalar = body_.TypeOf(inst_.type)->Scalar()->kind;
    const Expr* value = Operand(operands_.left);
    if (scalar == TypeKind::kF16 && rules_.rounding) {
      // Vulkan has no other modes.
      value = Call(
          rules_.rounding == spv::FPRoundingMode::RTE ? "half_nearest" : "half_toward_zero", value);
    }
    return Finish(builder_.Convert(scalar, value));
  }

  Body& body_;
  wgsl::Builder& builder_;
  const Instruction& inst_;
  const spirv::Binary operands_ = As<spirv::Binary>(inst_);  // A unary one has only `left`.
  const Row& row_;
  const FloatRules rules_;
};

}  // namespace

bool EmitExactFloat(Body& body, const Instruction& inst, Handler emit) {
  const Row* row = RowOf(body, inst);
  if (row == nullptr) return false;
  FloatRules rules = RulesOf(body, inst, *row);
  // Devices round arithmetic to nearest, but conversions to f16 as they like.
  if (inst.op != Op::OpFConvert && rules.rounding == spv::FPRoundingMode::RTE)
    rules.rounding.reset();
  // The operand of a conversion has the rules of its own width.
  const FloatRules source =
      inst.op == Op::OpFConvert
          ? body.context.floats.Of(inst, body.NumericOfValue(As<spirv::Unary>(inst).operand).bits)
          : FloatRules();
  rules.keeps_subnormals |=
      source.keeps_subnormals && body.NumericOfValue(As<spirv::Unary>(inst).operand).bits == 16;
  if (!rules.Any() && !source.flushes_subnormals) return false;
  ExactEmitter(body, inst, *row, rules).Emit(emit);
  return true;
}

}  // namespace spv2wgsl::emit
