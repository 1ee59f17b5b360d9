// The function being emitted, as an instruction sees it: the values of ids, and a place to put
// statements.
//
// Every result that is more than a name gets an assignment of its own, where it stands. That is
// always right, and `wgsl::InlineValues` later moves what may be moved.
#ifndef SPV2WGSL_EMIT_BODY_H_
#define SPV2WGSL_EMIT_BODY_H_

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "emit/context.h"

namespace spv2wgsl::emit {

// A longer array is copied in a loop.
inline constexpr uint32_t kMaxUnrolled = 8;

class Body {
 public:
  Body(Context& shared, wgsl::Function& emitted)
      : context(shared),
        env(shared.env),
        module(env.module),
        builder(context.builder),
        types(builder.types()),
        function(emitted),
        block(&emitted.body) {}

  // Diagnostics and new statements then point at `inst`.
  void At(const Instruction& inst) {
    env.at = &inst;
    builder.set_origin(inst.origin);
  }

  // Types.
  const Type* TypeOf(Id type) { return context.types.Of(type); }
  Numeric NumericOfType(Id type) const { return spirv::NumericOf(module, type); }
  Numeric NumericOfValue(Id value) const { return NumericOfType(module[value].type); }

  // Operands.
  Value& ValueOf(Id id) { return context.values[id < module.bound() ? id : module.bound()]; }
  const Expr* Get(Id id) {
    const Expr* expr = ValueOf(id).expr;
    return expr != nullptr ? expr : GetUnseen(id);
  }
  // A 32-bit integer, with this signedness.
  const Expr* Integer(Id id, bool is_signed) {
    return builder.Convert(is_signed ? TypeKind::kI32 : TypeKind::kU32, Get(id));
  }
  const Pointer& PointerOf(Id id);

  // Results.
  // A scalar or a vector of `type`, from `make(i)` for each component.
  template <typename Make>
  const Expr* Componentwise(Id type, const Make& make) {
    const uint32_t count = NumericOfType(type).count;
    ExprList parts;
    for (uint32_t i = 0; i < count; ++i) parts.push_back(make(i));
    return count == 1 ? parts[0] : builder.Construct(TypeOf(type), parts);
  }
  void Define(const Instruction& inst, const Expr* expr);
  // The same, but 32-bit integers are first given the result's signedness.
  void DefineInteger(const Instruction& inst, const Expr* expr);
  void DefinePointer(Id id, const Pointer& pointer, bool is_sampler_too = false);

  // Statements.
  // A name for the value that `expr` has here, or `expr` itself if it is as good as a name.
  const Expr* Let(const Expr* expr, std::string_view name = {});
  const Expr* Temporary(const Type* type, std::string_view name = {}) {
    return builder.Local(function, wgsl::SymbolKind::kTemporary, name, type)->reference;
  }
  wgsl::Stmt* Add(wgsl::StmtKind kind, const Expr* value = nullptr) {
    return block->Append(builder.Statement(kind, value));
  }
  void Assign(const Expr* target, const Expr* value) {
    block->Append(builder.Assign(target, value));
  }
  // Runs `emit` with `inner` as the current block.
  template <typename Emit>
  void In(wgsl::Block& inner, const Emit& emit) {
    wgsl::Block* outer = std::exchange(block, &inner);
    emit();
    block = outer;
  }
  void BreakIf(const Expr* condition) {
    Add(wgsl::StmtKind::kIf, condition)->body.Append(builder.Statement(wgsl::StmtKind::kBreak));
  }
  // `for (var i = 0u; i < count; i++) emit(i)`
  void Repeat(const Expr* count, const std::function<void(const Expr*)>& emit);
  // An array that such a loop fills with `make(i)`.
  const Expr* Fill(const Type* array, const std::function<const Expr*(const Expr*)>& make);
  // Returns `value`; if that is null, an entry point's outputs or any value of the result type.
  void Return(const Expr* value = nullptr);
  // After a call that may have killed the invocation.
  void ReturnIfKilled();

  const Expr* ImplicitValue(Implicit which);

  Context& context;
  interface::Environment& env;
  const spirv::Module& module;
  wgsl::Builder& builder;
  wgsl::Types& types;
  wgsl::Function& function;
  wgsl::Block* block;

  uint32_t view = 0;  // See `interface::Entry::view`.
  // Set while a constant is computed: results stay expressions.
  bool at_module_scope = false;
  // Set on an entry point. It finishes the outputs, and gives the value to return.
  std::function<const Expr*()> epilogue;
  // Inputs and outputs that this function reaches directly, by variable and member.
  absl::flat_hash_map<std::pair<Id, uint32_t>, const Expr*> varyings;
  const Expr* implicit[4] = {};
  // The element that each run-time index into an array of resources stands for here.
  absl::InlinedVector<std::pair<const Expr*, uint32_t>, 2> chosen_elements;
  // A continuing block cannot return, so the test for a kill waits for the next iteration.
  uint32_t continuing_depth = 0;
  bool owes_kill_test = false;
  uint32_t returns = 0;

 private:
  const Expr* GetUnseen(Id id);
};

// The row of `table` whose `op` is `key`, or null.
template <typename Row, size_t kSize, typename Key>
const Row* FindRow(const Row (&table)[kSize], Key key) {
  for (const Row& row : table) {
    if (row.op == key) return &row;
  }
  return nullptr;
}

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_BODY_H_
