#include "emit/constants.h"

#include <bit>
#include <cmath>

#include "emit/body.h"
#include "emit/instructions.h"
#include "emit/integer_widths.h"
#include "spirv/constant_folder.h"
#include "target/limits.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using wgsl::SymbolKind;

constexpr size_t kMaxNestedParts = 16;

const Expr* Scalar(Context& context, Id type_id, uint64_t bits) {
  wgsl::Builder& builder = context.builder;
  const Numeric numeric = spirv::NumericOf(context.env.module, type_id);
  const Type* type = context.types.Of(type_id);
  const auto low = static_cast<uint32_t>(bits);
  if (numeric.IsWide())
    return builder.Construct(type,
                             {builder.U32(low), builder.U32(static_cast<uint32_t>(bits >> 32))});
  if (!type->IsScalar()) return builder.Zero(type);
  if (!numeric.IsFloat()) return Fit(builder, builder.Literal(type, low), numeric);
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
  wgsl::Builder& builder = context.builder;
  const Type* type = context.types.Of(inst.type);
  if (!CheckPartCount(context, type, inst.size) || inst.size != type->PartCount())
    return builder.Zero(type);
  if (inst.size > target::kMaxConstructorParts) {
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

// Constants that share a SpecId share the plan's override, and the first declares it. They come in
// the plan's order, so `by_spec_id` also counts the overrides so far.
const Expr* Override(Context& context, const Instruction& inst,
                     absl::flat_hash_map<uint32_t, const Expr*>& by_spec_id) {
  const Expr*& shared =
      by_spec_id[context.env.module.Decoration(inst.id, spv::Decoration::SpecId).value_or(0)];
  if (shared != nullptr) return context.builder.Convert(context.types.Of(inst.type)->kind, shared);
  const interface::Override& planned = context.plan.overrides[by_spec_id.size() - 1];
  wgsl::Symbol* symbol = context.builder.Named(SymbolKind::kOverride, planned.name, planned.type,
                                               Scalar(context, inst.type, planned.bits));
  symbol->binding = planned.id.value_or(wgsl::Symbol::kNoId);
  // WebGPU rejects a value for an override that the module lacks, so even an unused one stays.
  symbol->used = true;
  return shared = symbol->reference;
}

// Null after an error.
const Expr* Compute(Body& body, const Instruction& inst) {
  const auto& lowered = body.context.notes.constant_functions;
  const auto found = lowered.find(inst.id);
  if (found == lowered.end()) {
    EmitConstantOperation(body, As<spirv::SpecConstantOp>(inst).operation);
    return body.ValueOf(inst.id).expr;
  }
  const spirv::Block& block = body.module.functions()[body.module.IndexOf(found->second)].blocks[0];
  for (const Instruction& step : block.body) EmitInstruction(body, step);
  return body.ValueOf(As<spirv::Unary>(*block.terminator).operand).expr;
}

const Expr* Operation(Context& context, const Instruction& inst) {
  wgsl::Builder& builder = context.builder;
  const Type* type = context.types.Of(inst.type);

  wgsl::Function scratch;
  Body body(context, scratch);
  body.at_module_scope = true;
  builder.set_hides_constants(!context.specialization.IsSize(inst.id));
  const Expr* value = Compute(body, inst);
  builder.set_hides_constants(true);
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
    const Numeric type = spirv::NumericOf(module, inst.type);
    // A constant of a type that WGSL lacks is refused only if it is used.
    if (type.IsFloat() && type.bits == 64) continue;
    context.env.at = &inst;
    context.builder.set_origin(inst.origin);
    const Expr* value = nullptr;
    if (!context.specialization.IsOpen(id) && context.specialization.Evaluate(id)) {
      value = Scalar(context, inst.type, context.specialization.Evaluate(id).value_or(0));
      if (!module.Name(id).empty() && value->Is(wgsl::ExprKind::kLiteral)) {
        value = context.builder
                    .Global(SymbolKind::kConstant, module.Name(id), "constant", value->type, value)
                    ->reference;
      }
    } else if (inst.op == Op::OpSpecConstantOp) {
      value = Operation(context, inst);
    } else if (inst.op != Op::OpSpecConstantComposite) {
      value = Fit(context.builder, Override(context, inst, by_spec_id), type);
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
      known = context.builder.Zero(context.types.Of(inst.type));
      return known = Composite(context, inst);
    case Op::OpConstantNull:
    case Op::OpUndef:
      return known = context.builder.Zero(context.types.Of(inst.type));
    default:
      break;
  }
  const Type* type = context.types.Of(inst.type);
  if (!context.env.diagnostics.failed()) {
    context.env.Unsupported(Cat(spirv::NameOf(inst.op), " as an operand here"),
                            "compile the shader without it");
  }
  return context.builder.Zero(type);
}

}  // namespace spv2wgsl::emit
