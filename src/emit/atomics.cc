// Atomic instructions. What WGSL lacks is a loop around its weak compare-exchange: the strong one,
// a minimum or maximum of the other signedness, and floats.
#include "emit/instructions.h"
#include "emit/place.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

struct Row {
  Op op;
  const wgsl::Builtin* builtin;
  // If the memory is not of the type `domain`, a loop applies the plain function or the helper, or
  // adds if there is neither.
  std::optional<TypeKind> domain = {};
  const wgsl::Builtin* plain = nullptr;
  std::string_view helper = {};
};

constexpr Row kRows[] = {
    {Op::OpAtomicExchange, &fn::kAtomicExchange},
    {Op::OpAtomicIIncrement, &fn::kAtomicAdd},
    {Op::OpAtomicIDecrement, &fn::kAtomicSub},
    {Op::OpAtomicIAdd, &fn::kAtomicAdd},
    {Op::OpAtomicISub, &fn::kAtomicSub},
    {Op::OpAtomicAnd, &fn::kAtomicAnd},
    {Op::OpAtomicOr, &fn::kAtomicOr},
    {Op::OpAtomicXor, &fn::kAtomicXor},
    {Op::OpAtomicSMin, &fn::kAtomicMin, TypeKind::kI32, &fn::kMin},
    {Op::OpAtomicUMin, &fn::kAtomicMin, TypeKind::kU32, &fn::kMin},
    {Op::OpAtomicSMax, &fn::kAtomicMax, TypeKind::kI32, &fn::kMax},
    {Op::OpAtomicUMax, &fn::kAtomicMax, TypeKind::kU32, &fn::kMax},
    {Op::OpAtomicFMinEXT, nullptr, TypeKind::kF32, nullptr, "nmin"},
    {Op::OpAtomicFMaxEXT, nullptr, TypeKind::kF32, nullptr, "nmax"},
    {Op::OpAtomicFAddEXT, nullptr, TypeKind::kF32},
};

class AtomicEmitter {
 public:
  AtomicEmitter(Body& body, const Expr* atomic)
      : body_(body),
        builder_(body.builder),
        type_(atomic->type->element),
        pointer_(builder_.AddressOf(atomic)) {}

  const Expr* Emit(const Instruction& inst) {
    const auto atomic = As<spirv::Atomic>(inst);
    if (inst.op == Op::OpAtomicLoad) return Call(fn::kAtomicLoad, type_, {pointer_});
    if (inst.op == Op::OpAtomicStore) {
      body_.Add(wgsl::StmtKind::kEvaluate,
                Call(fn::kAtomicStore, nullptr, {pointer_, Operand(atomic.value)}));
      return nullptr;
    }
    const Row* row = FindRow(kRows, inst.op);
    if (row == nullptr) return CompareExchange(Operand(atomic.comparator), Operand(atomic.value));
    if (row->domain && !type_->Is(*row->domain)) return Combine(*row, body_.Get(atomic.value));
    return Call(*row->builtin, type_,
                {pointer_, atomic.value != 0 ? Operand(atomic.value) : builder_.Literal(type_, 1)});
  }

 private:
  const Expr* Operand(Id id) { return builder_.Bitcast(type_, body_.Get(id)); }

  // Even a load stays where it is, and runs each time.
  const Expr* Call(const wgsl::Builtin& builtin, const Type* result, wgsl::Args args) {
    return builder_.Builtin(builtin, result, args, wgsl::kEffects);
  }

  // Tries once, stores what the memory held in `old`, and gives whether to stop trying.
  const Expr* Attempt(const Expr* expected, const Expr* desired, const Expr* old) {
    const Type* result =
        body_.types.BuiltinResult({"old_value", type_}, {"exchanged", body_.types.Bool()});
    const Expr* attempt = body_.Let(
        Call(fn::kAtomicCompareExchangeWeak, result, {pointer_, expected, desired}), "attempt");
    body_.Assign(old, builder_.Extract(attempt, 0));
    const Expr* exchanged = builder_.Extract(attempt, 1);
    // A demoted invocation's atomics may do nothing, and so never succeed.
    return body_.context.usage.demotes()
               ? builder_.Or(exchanged, body_.ImplicitValue(Implicit::kDemoted))
               : exchanged;
  }

  const Expr* CompareExchange(const Expr* expected, const Expr* desired) {
    const Expr* old = body_.Temporary(type_, "old");
    body_.In(body_.Add(wgsl::StmtKind::kLoop)->body, [&] {
      const Expr* exchanged = Attempt(expected, desired, old);
      body_.BreakIf(builder_.Or(exchanged, builder_.Binary(wgsl::Op::kNotEqual, old, expected)));
    });
    return old;
  }

  const Expr* Combine(const Row& row, const Expr* operand) {
    const Type* domain = body_.types.Scalar(*row.domain);
    const Expr* old = body_.Temporary(type_, "old");
    body_.Assign(old, Call(fn::kAtomicLoad, type_, {pointer_}));
    const ExprList args = {builder_.Bitcast(domain, old), builder_.Bitcast(domain, operand)};
    const Expr* combined = nullptr;
    if (row.op == Op::OpAtomicFAddEXT) {
      combined = builder_.Binary(wgsl::Op::kAdd, args[0], args[1]);
    } else if (domain->IsFloat()) {
      combined = builder_.CallHelper(row.helper, domain, domain, args);
    } else {
      combined = builder_.Builtin(*row.plain, domain, args);
    }
    body_.In(body_.Add(wgsl::StmtKind::kLoop)->body,
             [&] { body_.BreakIf(Attempt(old, builder_.Bitcast(type_, combined), old)); });
    return old;
  }

  Body& body_;
  wgsl::Builder& builder_;
  const Type* type_;
  const Expr* pointer_;
};

}  // namespace

void EmitAtomic(Body& body, const Instruction& inst) {
  if (spirv::StorageOf(body.module, As<spirv::Atomic>(inst).pointer) == spv::StorageClass::Image &&
      body.env.diagnostics.failed())
    return;
  const Place place = Locate(body, body.PointerOf(As<spirv::Atomic>(inst).pointer));
  const Numeric type = body.NumericOfType(place.type);
  if (type.bits != 32 || type.count != 1) {
    return body.env.Unsupported(Cat("an atomic operation on ", type.bits * type.count, " bits"),
                                "use 32-bit atomics");
  }
  const Expr* atomic =
      place.kind == Place::Kind::kWords ? WordAt(body, place.address) : place.reference;
  if (atomic == nullptr || !atomic->type->Is(TypeKind::kAtomic)) {
    return body.env.Unsupported(
        "an atomic operation in a vertex shader, or outside buffer and workgroup memory",
        "do it on a storage buffer in a compute shader");
  }
  body.context.order.CheckAtomic(inst);
  if (const Expr* old = AtomicEmitter(body, atomic).Emit(inst)) {
    body.Define(inst, body.builder.Bitcast(body.TypeOf(inst.type),
                                           body.Let(old, body.module.Name(inst.id))));
  }
}

}  // namespace spv2wgsl::emit
