// The WGSL syntax tree. Nodes live in the module's arena.
//
// A function is built without declarations: every local is a `Symbol` that assignments write and
// expressions read, from any scope. So passes may move statements freely, and `PlaceDeclarations`
// decides last where each `let` and `var` goes. Expressions are immutable and may be shared.
#ifndef SPV2WGSL_WGSL_AST_H_
#define SPV2WGSL_WGSL_AST_H_

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

#include "support/arena.h"
#include "support/origin.h"
#include "target/names.h"
#include "target/stages.h"
#include "target/types.h"
#include "wgsl/builtins.h"

namespace spv2wgsl::wgsl {

using target::IoAttributes;
using target::Member;
using target::Stage;
using target::Type;
using target::TypeKind;
using target::Types;

struct Expr;
struct Function;

// The questions that `Symbol` answers depend on this order.
enum class SymbolKind : uint8_t {
  // In a function.
  kValue,      // Assigned in one place, which runs before each read.
  kTemporary,  // A variable that carries nothing from one run of its scope to the next.
  kVariable,
  kParameter,
  // At module scope.
  kPrivate,
  kWorkgroup,
  kStorage,  // read_write
  kReadOnlyStorage,
  kUniform,
  kImmediate,
  kHandle,
  kConstant,
  kOverride,
  kFunction,
};

struct Symbol {
  static constexpr uint32_t kNoId = UINT32_MAX;

  SymbolKind kind = SymbolKind::kValue;
  bool used = false;    // The writer has printed a reference to it.
  bool varies = false;  // A helper whose result WGSL takes as non-uniform, whatever its operands.
  uint32_t index = 0;   // A local's or a parameter's position in `Function::locals`.
  // Final at module scope. In a function it is a hint until written, and may be empty.
  std::string_view name;
  const Type* type = nullptr;  // A function's result, or null.
  // A module-scope initializer, or a kValue's expression if that may be looked through.
  const Expr* definition = nullptr;
  const Expr* reference = nullptr;  // The expression that names it.

  const IoAttributes* io = nullptr;  // On an entry point's parameter.
  Function* function = nullptr;      // On a kFunction, unless it is a helper written as text.
  Symbol* length = nullptr;          // The override that sizes a workgroup array.
  uint32_t group = 0;
  uint32_t binding = kNoId;  // A resource's @binding, or an override's @id.

  bool IsIntermediate() const { return kind <= SymbolKind::kTemporary; }
  bool IsLocal() const { return kind <= SymbolKind::kVariable; }
  bool IsInFunction() const { return kind <= SymbolKind::kParameter; }
  bool IsReadOnlyGlobal() const { return kind >= SymbolKind::kReadOnlyStorage; }
  bool IsResource() const { return kind >= SymbolKind::kStorage && kind <= SymbolKind::kHandle; }
};

enum class ExprKind : uint8_t {
  kLiteral,    // `bits`
  kSymbol,     // `symbol`
  kUnary,      // `op`
  kBinary,     // `op`
  kBuiltin,    // A call of `builtin`.
  kCall,       // A call of `symbol`.
  kConstruct,  // `type(args)`: a zero value, a composite or a conversion.
  kBitcast,
  kMember,   // Member number `bits` of args[0].
  kSwizzle,  // `bits` holds two bits for each component of the result, the first lowest.
  kIndex,
  kAddressOf,
  kDereference,
};

// The questions below depend on this order.
enum class Op : uint8_t {
  kNone,
  kNegate,
  kNot,
  kComplement,
  kMultiply,
  kDivide,
  kRemainder,
  kAdd,
  kSubtract,
  kShiftLeft,
  kShiftRight,
  kAnd,
  kOr,
  kXor,
  kLess,
  kGreaterEqual,
  kGreater,
  kLessEqual,
  kEqual,
  kNotEqual,
  kLogicalAnd,
  kLogicalOr,
};

inline bool IsProduct(Op op) { return op >= Op::kMultiply && op <= Op::kRemainder; }
inline bool IsArithmetic(Op op) { return op >= Op::kMultiply && op <= Op::kSubtract; }
inline bool IsShift(Op op) { return op == Op::kShiftLeft || op == Op::kShiftRight; }
inline bool IsBitwise(Op op) { return op >= Op::kAnd && op <= Op::kXor; }
inline bool IsLogical(Op op) { return op == Op::kLogicalAnd || op == Op::kLogicalOr; }
inline bool IsComparison(Op op) { return op >= Op::kLess && op <= Op::kNotEqual; }

// What evaluating an expression involves, its operands included.
enum Trait : uint8_t {
  kRuntime = 1,       // It is neither a const-expression nor an override-expression.
  kOverridable = 2,   // It depends on an override.
  kReadsLocal = 4,    // It reads a function's variable, perhaps through a pointer.
  kReadsGlobal = 8,   // It reads module-scope memory that can change.
  kEffects = 16,      // It writes memory, synchronizes or discards.
  kConvergent = 32,   // Its result depends on which invocations reach it.
  kNamesLocals = 64,  // It mentions a local.
};

using Exprs = std::span<const Expr* const>;

struct Expr {
  ExprKind kind = ExprKind::kLiteral;
  Op op = Op::kNone;
  uint8_t traits = 0;
  uint16_t depth = 0;
  uint32_t bits = 0;           // An f16 literal holds its value as an f32.
  const Type* type = nullptr;  // Null for a call without a result.
  union {
    Symbol* symbol = nullptr;
    const Builtin* builtin;
  };
  Exprs args;

  bool Is(ExprKind other) const { return kind == other; }
  bool Calls(const Builtin& function) const {
    return kind == ExprKind::kBuiltin && builtin == &function;
  }
  bool Calls(Builtin::Family family) const {
    return kind == ExprKind::kBuiltin && builtin->family == family;
  }
  bool Has(uint8_t any) const { return (traits & any) != 0; }
  bool IsConstant() const { return !Has(kRuntime); }
  bool IsAccess() const {
    return kind == ExprKind::kMember || kind == ExprKind::kSwizzle || kind == ExprKind::kIndex ||
           kind == ExprKind::kDereference;
  }
  uint32_t Component(uint32_t index) const { return (bits >> (2 * index)) & 3; }
};

// The symbol at the base of a chain of accesses or an address, or null.
Symbol* RootOf(const Expr* expr);
// Whether the two are written alike.
bool Same(const Expr* a, const Expr* b);

// Calls `visit` with each symbol that `expr` names, callees aside.
template <typename Visit>
void ForEachSymbol(const Expr* expr, const Visit& visit) {
  if (expr->Is(ExprKind::kSymbol)) visit(expr->symbol);
  for (const Expr* arg : expr->args) ForEachSymbol(arg, visit);
}

struct Stmt;

// A list of statements.
struct Block {
  Stmt* first = nullptr;
  Stmt* last = nullptr;

  bool empty() const { return first == nullptr; }
  Stmt* Append(Stmt* stmt) { return InsertBefore(nullptr, stmt); }
  // A null `before` is the end.
  Stmt* InsertBefore(Stmt* before, Stmt* stmt);
  void Remove(Stmt* stmt);
  // Moves all of `other`'s statements here.
  void SpliceBefore(Stmt* before, Block& other);
};

enum class StmtKind : uint8_t {
  kAssign,    // `target = value`
  kEvaluate,  // `value`, a call, for its effects.
  kIf,        // `if value body else other`
  kSwitch,    // `switch value body`, where `body` holds only kCase.
  kCase,      // `case selectors: body`; a null selector is `default`.
  kLoop,      // `loop { body continuing other }`
  kBreak,
  kContinue,
  kBreakIf,  // `value`; only last in a continuing block.
  kReturn,   // `value`, or null.
  kDiscard,
  // These appear only from `PlaceDeclarations` on.
  kLet,  // `let target = value`
  kVar,  // `var target = value`; `value` may be null.
  kFor,  // `for (init; value; other) body`, or `while` without `init` and `other`.
};

struct Stmt {
  StmtKind kind = StmtKind::kBreak;
  uint32_t position = 0;  // Scratch for passes.
  Origin origin;
  const Expr* target = nullptr;
  const Expr* value = nullptr;
  Block body;
  Block other;
  Exprs selectors;
  Stmt* init = nullptr;

  Block* parent = nullptr;
  Stmt* previous = nullptr;
  Stmt* next = nullptr;

  bool Is(StmtKind other_kind) const { return kind == other_kind; }
  bool IsJump() const {
    return kind == StmtKind::kBreak || kind == StmtKind::kContinue || kind == StmtKind::kReturn;
  }
};

struct Function {
  Symbol* symbol = nullptr;
  std::vector<Symbol*> parameters;
  std::vector<Symbol*> locals;  // With the parameters, in order of creation.
  Block body;

  Stage stage = Stage::kNone;
  std::array<const Expr*, 3> workgroup_size = {};
  const IoAttributes* result_io = nullptr;
};

// A function that is copied from the library.
struct Helper {
  Symbol* symbol = nullptr;
  std::string_view text;
  std::vector<Symbol*> callees;
};

struct Module {
  explicit Module(Types& shared) : types(shared), arena(shared.arena()), namer(shared.namer()) {}

  Types& types;
  Arena& arena;
  target::Namer& namer;
  uint8_t extensions = 0;  // A set of `target::Extension`. The writer adds f16 itself.
  bool has_overrides = false;
  bool uses_derivatives = false;  // In control flow that may not be uniform.
  std::vector<Symbol*> globals;   // Each after those that its initializer names.
  std::vector<Helper> helpers;
  std::deque<Function> functions;
  std::vector<Function*> order;  // Every function, each after those that it calls.
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_AST_H_
