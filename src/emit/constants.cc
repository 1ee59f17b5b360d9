#include "emit/constants.h"

#include <bit>
#include <cmath>

#include "emit/body.h"
#include "emit/instructions.h"
#include "spirv/constant_folder.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using wgsl::SymbolKind;

constexpr uint32_t kMaxOverrideId = 65535;
constexpr size_t kMaxNestedParts = 16;
constexpr uint32_t kMaxConstructorParts = 32767;  // Dawn's.

const Expr* Scalar(Context& context, Id type_id, uint64_t bits) {
  wgsl::Builder& builder = context.env.builder;
  const Numeric numeric = interface::NumericOf(context.env.module, type_id);
  const Type* type = context.types.Of(type_id);
  const auto low = static_cast<uint32_t>(bits);
  if (numeric.IsWide())
    return builder.Construct(type,
                             {builder.U32(low), builder.U32(static_cast<uint32_t>(bits >> 32))});
  if (!type->IsScalar()) return builder.Zero(type);
  if (!numeric.IsFloat()) return Extend(builder, builder.Literal(type, low), numeric.bits);
  const float value = spirv::FloatValue(bits, numeric.bits);
  if (std::isfinite(value)) return builder.Float(type, value);
  if (numeric.bits == 16)
    return builder.CallHelper("f16_from_bits", nullptr, type, {builder.U32(low)});
  return builder.Bitcast(type, builder.U32(low));
}

const Expr* AsFunction(wgsl::Builder& builder, wgsl::Function& function, const Expr* result) {
  function.body.Append(builder.Statement(wgsl::StmtKind::kReturn, result));
  builder.module().order.push_back(&function);
  return builder.Call(function.symbol, {}, 0);
}

std::string_view NameOr(const spirv::Module& module, Id id, std::string_view fallback) {
  return module.Name(id).empty() ? fallback : module.Name(id);
}

const Expr* Composite(Context& context, const Instruction& inst) {
  wgsl::Builder& builder = context.env.builder;
  const Type* type = context.types.Of(inst.type);
  if (!CheckPartCount(context, type, inst.size) || inst.size != type->PartCount())
    return builder.Zero(type);
  if (inst.size > kMaxConstructorParts) {
    context.env.Unsupported(Cat("a constant array of ", inst.size, " elements"),
                            "put the data in a buffer");
  }
  ExprList parts;
  for (const Id id : inst.From(0)) {
    const Expr* part = ConstantOf(context, id);
    const Expr* spelled = wgsl::LookThrough(part);
    parts.push_back(spelled->depth <= 2 && spelled->args.size() <= kMaxNestedParts ? spelled
                                                                                   : part);
  }
  const Expr* value = builder.Construct(type, parts);
  if (!type->Is(TypeKind::kArray) && !type->Is(TypeKind::kStruct)) return value;
  const std::string_view name =
      NameOr(context.env.module, inst.id, type->Is(TypeKind::kArray) ? "table" : "constant");
  if (value->Has(wgsl::kRuntime | wgsl::kOverridable))
    return AsFunction(builder, builder.NewFunction(name, type), value);
  return builder.Global(SymbolKind::kConstant, name, "constant", type, value)->reference;
}

const Expr* Override(Context& context, const Instruction& inst,
                     absl::flat_hash_map<uint32_t, const Expr*>& by_spec_id) {
  interface::Environment& env = context.env;
  const uint32_t spec_id = env.module.Decoration(inst.id, spv::Decoration::SpecId).value_or(0);
  const Type* type = context.types.Of(inst.type);
  const Expr* initial =
      Scalar(context, inst.type, context.specialization.Evaluate(inst.id).value_or(0));
  const Expr*& shared = by_spec_id[spec_id];
  if (shared != nullptr) return env.builder.Convert(type->kind, shared);
  wgsl::Symbol* symbol =
      env.builder.Global(SymbolKind::kOverride, env.module.Name(inst.id),
                         env.builder.arena().Copy(Cat("constant_", spec_id)), type, initial);
  if (spec_id <= kMaxOverrideId) {
    symbol->binding = spec_id;
  } else {
    env.Warning("specialization-id",
                Cat("SpecId ", spec_id, " is above WGSL's limit of ", kMaxOverrideId),
                Cat("set the override by its name, '", symbol->name, "'"));
  }
  // WebGPU rejects a value for an override that the module lacks, so even an unused one stays.
  symbol->used = true;
  context.overrides.push_back({symbol, inst.id});
  return shared = symbol->reference;
}

const Expr* Operation(Context& context, const Instruction& inst) {
  wgsl::Builder& builder = context.env.builder;
  Instruction operation = inst;
  operation.op = static_cast<Op>(inst[0]);
  operation.words = inst.From(1).data();
  operation.size = static_cast<uint32_t>(inst.From(1).size());
  const Type* type = context.types.Of(inst.type);

  wgsl::Function scratch;
  Body body(context, scratch);
  body.at_module_scope = true;
  builder.set_hides_constants(!context.specialization.IsSize(inst.id));
  EmitConstantOperation(body, operation);
  builder.set_hides_constants(true);
  const Expr* value = body.ValueOf(inst.id).expr;
  if (value == nullptr) return builder.Zero(type);
  if (value->args.empty() && scratch.locals.empty()) return value;

  const std::string_view name = NameOr(context.env.module, inst.id, "derived");
  if (value->IsConstant() && type->IsScalar()) {
    return builder.Global(SymbolKind::kOverride, name, "derived", type, value)->reference;
  }
  wgsl::Function& function = builder.NewFunction(name, type);
  function.locals = scratch.locals;
  function.body.SpliceBefore(nullptr, scratch.body);
  return AsFunction(builder, function, value);
}

}  // namespace

bool CheckPartCount(Context& context, const Type* type, size_t count) {
  if (!type->Is(TypeKind::kArray) || count == type->count) return true;
  context.env.Error("invalid",
                    Cat("an array of length ", type->count, " is given ", count, " elements"),
                    "give the specialization constant that sets its length a value that fits");
  return false;
}

void DeclareSpecializationConstants(Context& context) {
  const spirv::Module& module = context.env.module;
  absl::flat_hash_map<uint32_t, const Expr*> by_spec_id;
  for (const Id id : context.specialization.constants()) {
    const Instruction& inst = module[id];
    const Numeric type = interface::NumericOf(module, inst.type);
    // A constant of a type that WGSL lacks is refused only if it is used.
    if (type.IsFloat() && type.bits == 64) continue;
    context.env.at = &inst;
    const Expr* value = nullptr;
    if (!context.specialization.IsOpen(id) && context.specialization.Evaluate(id)) {
      value = Scalar(context, inst.type, context.specialization.Evaluate(id).value_or(0));
      if (!module.Name(id).empty() && value->Is(wgsl::ExprKind::kLiteral)) {
        value = context.env.builder
                    .Global(SymbolKind::kConstant, module.Name(id), "constant", value->type, value)
                    ->reference;
      }
    } else if (inst.op == Op::OpSpecConstantOp) {
      value = Operation(context, inst);
    } else if (inst.op != Op::OpSpecConstantComposite) {
      value = Extend(context.env.builder, Override(context, inst, by_spec_id),
                     type.IsNarrow() ? type.bits : 32);
    }
    context.values[id].expr = value;
  }
}

const Expr* ConstantOf(Context& context, Id id) {
  const Instruction& inst = context.env.module[id];
  const Expr*& known = context.values[inst.id].expr;
  if (known != nullptr && inst.id != 0) return known;
  switch (inst.op) {
    case Op::OpConstantTrue:
    case Op::OpConstantFalse:
    case Op::OpConstant:
      return known = Scalar(context, inst.type, context.specialization.Evaluate(id).value_or(0));
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      // A stand-in ends the cycle of an invalid module.
      known = context.env.builder.Zero(context.types.Of(inst.type));
      return known = Composite(context, inst);
    case Op::OpConstantNull:
    case Op::OpUndef:
      return known = context.env.builder.Zero(context.types.Of(inst.type));
    default:
      break;
  }
  const Type* type = context.types.Of(inst.type);
  if (!context.env.diagnostics.failed()) {
    context.env.Unsupported(Cat(spirv::NameOf(inst.op), " as an operand here"),
                            "compile the shader without it");
  }
  return context.env.builder.Zero(type);
}

}  // namespace spv2wgsl::emit
