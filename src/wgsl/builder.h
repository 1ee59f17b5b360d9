// Makes the nodes of a module, in the form that a person would write.
//
// It folds what composites leave behind (`vec3f(v.x, v.y, v.z)` is `v.xyz`), and it never makes an
// expression that WGSL would evaluate early and reject. `x / 0` is harmless in SPIR-V until it
// runs, but an error in WGSL even in dead code, so it becomes `x / runtime_i32(0)`. The identity
// function hides the operand from naga too, which looks through a `let`.
#ifndef SPV2WGSL_WGSL_BUILDER_H_
#define SPV2WGSL_WGSL_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "wgsl/ast.h"

namespace spv2wgsl::wgsl {

struct LibraryEntry;

using ExprList = absl::InlinedVector<const Expr*, 8>;

// Operands, given as a braced list or as a container.
struct Args : Exprs {
  Args() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  Args(std::initializer_list<const Expr*> list) : Exprs(list.begin(), list.size()) {}
  Args(const ExprList& list) : Exprs(list.data(), list.size()) {}
  Args(Exprs list) : Exprs(list) {}
  // NOLINTEND(google-explicit-constructor)
};

// What `expr` stands for: the definition of a value or a constant that has one, else itself.
const Expr* LookThrough(const Expr* expr);

// The scalar that fills the vector `expr`, or else `expr`.
const Expr* Unsplat(const Expr* expr);

class Builder {
 public:
  explicit Builder(Module& module) : module_(module) {}

  Module& module() { return module_; }
  Types& types() { return module_.types; }
  Arena& arena() { return module_.arena; }

  // Symbols. Names may be any text.
  Symbol* Global(SymbolKind kind, std::string_view name, std::string_view fallback,
                 const Type* type, const Expr* initializer = nullptr);
  // The same, for a name that is final already.
  Symbol* Named(SymbolKind kind, std::string_view name, const Type* type,
                const Expr* initializer = nullptr);
  Symbol* Local(Function& function, SymbolKind kind, std::string_view name, const Type* type);
  Function& NewFunction(std::string_view name, const Type* result) {
    return Define(Global(SymbolKind::kFunction, name, "func", result));
  }
  Function& Define(Symbol* function);

  // An entry point's parameter for the built-in, which is added if it has none.
  const Expr* BuiltinInput(Function& entry, const target::BuiltinValue& builtin);

  // Constants. `Literal` takes a scalar type; the others also take a vector, and fill it.
  const Expr* Literal(const Type* type, uint32_t bits);
  const Expr* Integer(const Type* type, uint32_t bits) {
    return Splat(type, Literal(type->Scalar(), bits));
  }
  const Expr* Float(const Type* type, float value);  // With a literal or not.
  const Expr* Bool(bool value) { return Literal(types().Bool(), value ? 1 : 0); }
  const Expr* U32(uint32_t value) { return Literal(types().U32(), value); }
  const Expr* I32(int32_t value) { return Literal(types().I32(), static_cast<uint32_t>(value)); }
  const Expr* Zero(const Type* type);

  // Operators.
  const Expr* Unary(Op op, const Expr* operand);
  const Expr* Not(const Expr* operand) { return Unary(Op::kNot, operand); }
  const Expr* Binary(Op op, const Expr* left, const Expr* right);
  // `&&` or `||` for scalars, `&` or `|` for vectors.
  const Expr* And(const Expr* left, const Expr* right);
  const Expr* Or(const Expr* left, const Expr* right);
  const Expr* Select(const Expr* if_false, const Expr* if_true, const Expr* condition) {
    return Builtin(fn::kSelect, if_false->type, {if_false, if_true, condition});
  }
  // Changes the scalar type by value; between i32 and u32 that keeps the bits.
  const Expr* Convert(TypeKind scalar, const Expr* operand);
  const Expr* Bitcast(const Type* type, const Expr* operand);

  // Calls. `traits` are those of the call itself, beyond a built-in's own. A helper is a function
  // of the library, made for the type `variant` if it is generic.
  const Expr* Builtin(const wgsl::Builtin& builtin, const Type* result, Args args,
                      uint8_t traits = 0);
  const Expr* Call(Symbol* function, Args args, uint8_t traits);
  const Expr* CallHelper(std::string_view name, const Type* variant, const Type* result, Args args);
  // The same value, unknown until the shader runs.
  const Expr* Runtime(const Expr* operand);
  // While this is off, nothing is hidden: for what must be an override-expression.
  void set_hides_constants(bool hides) { hides_constants_ = hides; }

  // The variable that the helper `opaque` reads, if a call of it has been made; else null.
  Symbol* hidden_zero() const { return hidden_zero_; }

  // Composites.
  const Expr* Construct(const Type* type, Args parts);
  const Expr* Splat(const Type* type, const Expr* scalar);
  const Expr* Extract(const Expr* composite, uint32_t index);
  const Expr* Index(const Expr* composite, const Expr* index);
  // Components [first, first + count) of a vector or a scalar.
  const Expr* Slice(const Expr* vector, uint32_t first, uint32_t count);
  const Expr* Transpose(const Expr* matrix);
  const Expr* AddressOf(const Expr* reference);
  const Expr* Dereference(const Expr* pointer);

  // `expr` with other operands.
  const Expr* Rebuild(const Expr* expr, Args args);

  // Statements. Each takes the origin that was set last.
  void set_origin(Origin origin) { origin_ = origin; }
  Stmt* Statement(StmtKind kind, const Expr* value = nullptr);
  Stmt* Assign(const Expr* target, const Expr* value);

 private:
  Expr* Node(ExprKind kind, const Type* type, Args args, uint8_t traits = 0);
  Symbol* NewSymbol(SymbolKind kind, std::string_view name, const Type* type, uint8_t traits);
  Symbol* HelperFor(const LibraryEntry& entry, const Type* variant);
  const Expr* Swizzle(const Expr* vector, uint32_t components, uint32_t count);
  const Expr* ConstructVector(const Type* type, Args parts);
  const Expr* AsTransposed(const Type* type, Args columns);
  const Expr* MultiplyMatrix(const Expr* left, const Expr* right);

  Module& module_;
  Origin origin_;
  bool hides_constants_ = true;
  Symbol* hidden_zero_ = nullptr;
  absl::flat_hash_map<std::pair<std::string_view, const Type*>, Symbol*> helpers_;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BUILDER_H_
