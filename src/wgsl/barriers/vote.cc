#include "wgsl/barriers/vote.h"

#include <algorithm>
#include <functional>

#include "target/limits.h"

namespace spv2wgsl::wgsl {
namespace {

// Devices offer multiples of the default limit.
bool FillsLimit(const Module& module) {
  uint64_t bytes = 0;
  for (const Symbol* global : module.globals) {
    if (global->kind == SymbolKind::kWorkgroup)
      bytes += target::WorkgroupStorageOf(global->type->size);
  }
  return bytes != 0 && bytes % target::kWorkgroupStorage.by_default == 0;
}

constexpr uint32_t kMaxBorrowed = 32;

// The longest array in workgroup memory that is not inside another, or null.
const Expr* FindArrayToBorrow(Builder& builder) {
  const Expr* longest = nullptr;
  for (const Symbol* global : builder.module().globals) {
    if (global->kind != SymbolKind::kWorkgroup) continue;
    const Expr* part = global->reference;
    while (part->type->Is(TypeKind::kStruct)) {
      const auto members = part->type->members;
      const auto largest = std::ranges::max_element(
          members, {}, [](const Member& member) { return member.type->size; });
      part = builder.Extract(part, static_cast<uint32_t>(largest - members.begin()));
    }
    const bool fits = part->type->Is(TypeKind::kArray) && !part->type->is_overridable;
    if (fits && (longest == nullptr || part->type->count > longest->type->count)) longest = part;
  }
  return longest;
}

uint32_t MostInvocations(const Module& module) {
  uint32_t most = 1;
  for (const Function* function : module.order) {
    if (function->stage != Stage::kCompute) continue;
    uint32_t count = 1;
    for (const Expr* size : function->workgroup_size) {
      if (!size->Is(ExprKind::kLiteral)) return target::kMaxInvocations;
      count *= size->bits;
    }
    most = std::max(most, count);
  }
  return most;
}

}  // namespace

const Expr* Vote::Any(const Expr* is_active) {
  if (function_ == nullptr) {
    Module& module = builder_.module();
    const Expr* array = FillsLimit(module) ? FindArrayToBorrow(builder_) : nullptr;
    Function& function = builder_.NewFunction("any_active", builder_.types().Bool());
    const Expr* parameter =
        builder_.Local(function, SymbolKind::kParameter, "is_active", is_active->type)->reference;
    if (array != nullptr) {
      DefineWithBorrowedArray(function, parameter, array);
    } else {
      DefineWithOwnWord(function, parameter);
    }
    module.order.insert(module.order.begin(), &function);
    function_ = function.symbol;
  }
  return builder_.Call(function_, {is_active}, kEffects | kReadsGlobal);
}

void Vote::Finish() {
  for (Function* function : builder_.module().order) {
    if (invocation_ == nullptr || function->stage != Stage::kCompute) continue;
    const Expr* index = builder_.BuiltinInput(*function, target::builtin::kLocalInvocationIndex);
    function->body.InsertBefore(function->body.first, builder_.Assign(invocation_, index));
  }
}

// One more word would take the module past a limit. So the first invocation saves and clears some
// elements of the shader's own, the others mark them in turns, so that no two race, and the first
// gathers the marks and puts the elements back.
void Vote::DefineWithBorrowedArray(Function& function, const Expr* is_active, const Expr* array) {
  Builder& b = builder_;
  const Type* u32 = b.types().U32();
  invocation_ = b.Global(SymbolKind::kPrivate, "invocation_index", "", u32)->reference;
  const uint32_t count = std::min(array->type->count, kMaxBorrowed);
  const auto box = [&](const Expr* index) {
    const Expr* part = b.Index(array, index);
    while (part->type->PartCount() != 0 && !part->type->Is(TypeKind::kVector) &&
           !part->type->Is(TypeKind::kAtomic))
      part = b.Extract(part, 0);
    return part;
  };
  const Expr* first_box = box(b.U32(0));
  const bool is_atomic = first_box->type->Is(TypeKind::kAtomic);
  const Type* type = is_atomic ? first_box->type->element : first_box->type;
  const auto load = [&](const Expr* from) {
    return is_atomic ? b.Builtin(fn::kAtomicLoad, type, {b.AddressOf(from)}) : from;
  };
  const auto store = [&](const Expr* to, const Expr* value) {
    return is_atomic ? b.Statement(StmtKind::kEvaluate,
                                   b.Builtin(fn::kAtomicStore, nullptr, {b.AddressOf(to), value}))
                     : b.Assign(to, value);
  };
  const auto is_marked = [&](const Expr* value) {
    return b.Convert(TypeKind::kBool, b.Extract(value, 0));
  };
  const Expr* mark = type->IsFloat() ? b.Float(type, 1) : b.Integer(type, 1);
  const auto barrier = [&] {
    return b.Statement(StmtKind::kEvaluate, b.Builtin(fn::kWorkgroupBarrier, nullptr, {}));
  };
  const auto when = [&](Block& block, const Expr* condition) -> Block& {
    return block.Append(b.Statement(StmtKind::kIf, condition))->body;
  };
  const auto repeat = [&](Block& block, uint32_t times,
                          const std::function<void(Block&, const Expr*)>& emit) {
    const Expr* i = b.Local(function, SymbolKind::kTemporary, "i", u32)->reference;
    block.Append(b.Assign(i, b.U32(0)));
    Stmt* loop = block.Append(b.Statement(StmtKind::kLoop));
    when(loop->body, b.Binary(Op::kGreaterEqual, i, b.U32(times)))
        .Append(b.Statement(StmtKind::kBreak));
    emit(loop->body, i);
    loop->other.Append(b.Assign(i, b.Binary(Op::kAdd, i, b.U32(1))));
  };

  Block& body = function.body;
  const Expr* is_first = b.Binary(Op::kEqual, invocation_, b.U32(0));
  const Expr* saved =
      b.Local(function, SymbolKind::kVariable, "saved", b.types().Array(type, count))->reference;
  body.Append(barrier());
  repeat(when(body, is_first), count, [&](Block& block, const Expr* i) {
    block.Append(b.Assign(b.Index(saved, i), load(box(i))));
    block.Append(store(box(i), b.Zero(type)));
  });
  repeat(body, (MostInvocations(b.module()) - 1) / count + 1, [&](Block& block, const Expr* turn) {
    block.Append(barrier());
    const Expr* has_turn =
        b.Binary(Op::kEqual, b.Binary(Op::kDivide, invocation_, b.U32(count)), turn);
    when(block, b.And(is_active, has_turn))
        .Append(store(box(b.Binary(Op::kRemainder, invocation_, b.U32(count))), mark));
  });
  body.Append(barrier());
  repeat(when(body, is_first), count, [&](Block& block, const Expr* i) {
    when(block, is_marked(load(box(i)))).Append(store(first_box, mark));
  });
  const Expr* any = b.Local(function, SymbolKind::kValue, "marked", b.types().Bool())->reference;
  body.Append(b.Assign(
      any, is_marked(b.Builtin(fn::kWorkgroupUniformLoad, type, {b.AddressOf(first_box)}))));
  repeat(when(body, is_first), count,
         [&](Block& block, const Expr* i) { block.Append(store(box(i), b.Index(saved, i))); });
  body.Append(barrier());
  body.Append(b.Statement(StmtKind::kReturn, any));
}

// Each round's ballots outbid those of the round before, so one word serves without being cleared,
// and the two barriers inside `workgroupUniformLoad` are all that it takes.
void Vote::DefineWithOwnWord(Function& function, const Expr* is_active) {
  Builder& b = builder_;
  const Type* u32 = b.types().U32();
  const Expr* votes =
      b.AddressOf(b.Global(SymbolKind::kWorkgroup, "votes", "", b.types().Atomic(u32))->reference);
  const Expr* round = b.Global(SymbolKind::kPrivate, "vote_round", "", u32)->reference;
  const Expr* ballot = b.Binary(Op::kOr, round, b.Convert(TypeKind::kU32, is_active));
  const Expr* highest = b.Builtin(fn::kWorkgroupUniformLoad, u32, {votes});
  function.body.Append(b.Assign(round, b.Binary(Op::kAdd, round, b.U32(2))));
  function.body.Append(
      b.Statement(StmtKind::kEvaluate, b.Builtin(fn::kAtomicMax, u32, {votes, ballot})));
  function.body.Append(b.Statement(
      StmtKind::kReturn, b.Binary(Op::kNotEqual, b.Binary(Op::kAnd, highest, b.U32(1)), b.U32(0))));
}

}  // namespace spv2wgsl::wgsl
