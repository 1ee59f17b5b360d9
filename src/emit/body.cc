#include "emit/body.h"

#include <algorithm>

#include "emit/constants.h"
#include "emit/descriptors.h"
#include "emit/variables.h"

namespace spv2wgsl::emit {
namespace {

using wgsl::ExprKind;
using wgsl::StmtKind;

constexpr uint16_t kMaxNameDepth = 6;
constexpr uint8_t kUnstable =
    wgsl::kReadsLocal | wgsl::kReadsGlobal | wgsl::kEffects | wgsl::kConvergent;

// Whether `expr` only names something, or a part of it, or spells out a constant.
bool IsName(const Expr* expr) {
  if (expr->args.empty()) return !expr->Is(ExprKind::kBuiltin) && !expr->Is(ExprKind::kCall);
  if (expr->depth > kMaxNameDepth) return false;
  const bool is_constant_vector =
      expr->Is(ExprKind::kConstruct) && expr->IsConstant() && expr->type->Is(TypeKind::kVector);
  return (expr->IsAccess() || is_constant_vector) &&
         std::all_of(expr->args.begin(), expr->args.end(), IsName);
}

}  // namespace

const Expr* Body::GetUnseen(Id id) { return ValueOf(id).expr = ConstantOf(context, id); }

const Pointer& Body::PointerOf(Id id) {
  Value& value = ValueOf(id);
  if (value.pointer != nullptr) return *value.pointer;
  Pointer pointer = {spirv::PointeeOf(module, id)};
  if (module[id].op == spv::Op::OpVariable &&
      spirv::StorageOf(module, id) != spv::StorageClass::Function) {
    pointer.variable = id;
    pointer.resource = FindResource(context, id, view);
  } else {
    TypeOf(module[id].type);  // Says why there is no such pointer.
    if (!env.diagnostics.failed()) env.Invalid("an operand is not a pointer");
    pointer.local = Temporary(types.U32());
  }
  const Pointer* stored = builder.arena().New<Pointer>(pointer);
  // Which declaration a buffer has can depend on the stage.
  if (pointer.variable != 0 && !context.has_twins) value.pointer = stored;
  return *stored;
}

void Body::DefinePointer(Id id, const Pointer& pointer, bool is_sampler_too) {
  const Pointer* stored = builder.arena().New<Pointer>(pointer);
  ValueOf(id) = {nullptr, stored, is_sampler_too ? stored : nullptr};
}

const Expr* Body::Let(const Expr* expr, std::string_view name) {
  if (at_module_scope || (!expr->Has(kUnstable) && IsName(expr))) return expr;
  // A product may absorb the transposition, and then needs the matrix under it.
  if (expr->Calls(fn::kTranspose)) {
    expr = builder.Transpose(Let(expr->args[0]));
  }
  wgsl::Symbol* symbol = builder.Local(function, wgsl::SymbolKind::kValue, name, expr->type);
  if (!expr->Has(kUnstable) && !expr->Is(ExprKind::kBinary) &&
      std::all_of(expr->args.begin(), expr->args.end(), IsName)) {
    symbol->definition = expr;
  }
  Assign(symbol->reference, expr);
  return symbol->reference;
}

void Body::Define(const Instruction& inst, const Expr* expr) {
  if (expr->type == nullptr || expr->type != TypeOf(inst.type)) {
    // Only an invalid module gets here, or one whose fault is reported already.
    if (!env.diagnostics.failed())
      env.Invalid("an instruction's operands do not fit its result type");
    expr = builder.Zero(TypeOf(inst.type));
  }
  const bool is_step = context.notes.intermediates.contains(inst.id);
  ValueOf(inst.id).expr = is_step ? expr : Let(expr, module.Name(inst.id));
}

void Body::DefineInteger(const Instruction& inst, const Expr* expr) {
  const bool is_integer = NumericOfType(inst.type).IsInteger();
  Define(inst, is_integer ? builder.Convert(TypeOf(inst.type)->Scalar()->kind, expr) : expr);
}

void Body::Repeat(const Expr* count, const std::function<void(const Expr*)>& emit) {
  const Expr* counter = Temporary(types.U32(), "i");
  Assign(counter, builder.U32(0));
  In(Add(StmtKind::kLoop)->body, [&] {
    BreakIf(builder.Binary(wgsl::Op::kGreaterEqual, counter, count));
    emit(Let(counter));
    Assign(counter, builder.Binary(wgsl::Op::kAdd, counter, builder.U32(1)));
  });
}

const Expr* Body::Fill(const Type* array, const std::function<const Expr*(const Expr*)>& make) {
  const Expr* copy = Temporary(array);
  Repeat(builder.U32(array->count), [&](const Expr* i) {
    const Expr* element = make(i);
    Assign(builder.Index(copy, i), element);
  });
  return copy;
}

void Body::Return(const Expr* value) {
  if (epilogue) {
    value = epilogue();
  } else if (value == nullptr && function.symbol->type != nullptr) {
    value = builder.Zero(function.symbol->type);
  }
  Add(StmtKind::kReturn, value);
  ++returns;
}

void Body::ReturnIfKilled() {
  owes_kill_test = continuing_depth != 0;
  if (owes_kill_test) return;
  In(Add(StmtKind::kIf, ImplicitValue(Implicit::kKilled))->body, [&] { Return(); });
}

const Expr* Body::ImplicitValue(Implicit which) {
  const auto index = static_cast<size_t>(which);
  return index < std::size(implicit) && implicit[index] != nullptr
             ? implicit[index]
             : ImplicitVariable(context, which);
}

}  // namespace spv2wgsl::emit
