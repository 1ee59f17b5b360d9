#include "wgsl/barrier_vote.h"

namespace spv2wgsl::wgsl {
namespace {

// WebGPU's default `maxComputeWorkgroupStorageSize`. Devices offer multiples of it.
constexpr uint64_t kLimitStep = 16384;

bool FillsLimit(const Module& module) {
  uint64_t bytes = 0;
  for (const Symbol* global : module.globals) {
    if (global->kind == SymbolKind::kWorkgroup) bytes += (global->type->size + 15) / 16 * 16;
  }
  return bytes != 0 && bytes % kLimitStep == 0;
}

}  // namespace

Vote::Vote(Builder& builder) : builder_(builder), fills_limit_(FillsLimit(builder.module())) {}

const Expr* Vote::Any(const Expr* is_active) {
  if (function_ == nullptr) function_ = Define();
  return builder_.Call(function_, {is_active}, kEffects | kReadsGlobal);
}

// Each round's ballots outbid those of the round before, so one word serves without being cleared,
// and the two barriers inside `workgroupUniformLoad` are all that it takes.
Symbol* Vote::Define() {
  Builder& b = builder_;
  const Type* u32 = b.types().U32();
  const Expr* votes =
      b.AddressOf(b.Global(SymbolKind::kWorkgroup, "votes", "", b.types().Atomic(u32))->reference);
  const Expr* round = b.Global(SymbolKind::kPrivate, "vote_round", "", u32)->reference;
  Function& function = b.NewFunction("any_active", b.types().Bool());
  const Expr* is_active =
      b.Local(function, SymbolKind::kParameter, "is_active", b.types().Bool())->reference;

  const Expr* ballot = b.Binary(Op::kOr, round, b.Convert(TypeKind::kU32, is_active));
  const Expr* highest = b.Builtin("workgroupUniformLoad", u32, {votes}, kEffects);
  function.body.Append(b.Assign(round, b.Binary(Op::kAdd, round, b.U32(2))));
  function.body.Append(
      b.Statement(StmtKind::kEvaluate, b.Builtin("atomicMax", u32, {votes, ballot}, kEffects)));
  function.body.Append(b.Statement(
      StmtKind::kReturn, b.Binary(Op::kNotEqual, b.Binary(Op::kAnd, highest, b.U32(1)), b.U32(0))));
  b.module().order.insert(b.module().order.begin(), &function);
  return function.symbol;
}

}  // namespace spv2wgsl::wgsl
