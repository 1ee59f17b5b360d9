#include "wgsl/builder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/text.h"
#include "wgsl/early_evaluation.h"
#include "wgsl/library.h"

namespace spv2wgsl::wgsl {
namespace {

uint8_t TraitsOf(SymbolKind kind, const Type* type) {
  switch (kind) {
    case SymbolKind::kValue:
      return kRuntime | kNamesLocals;
    case SymbolKind::kTemporary:
    case SymbolKind::kVariable:
      return kRuntime | kNamesLocals | kReadsLocal;
    case SymbolKind::kParameter:
      return type->Is(TypeKind::kPointer) ? kRuntime | kReadsLocal : kRuntime;
    case SymbolKind::kPrivate:
    case SymbolKind::kWorkgroup:
    case SymbolKind::kStorage:
      return kRuntime | kReadsGlobal;
    case SymbolKind::kConstant:
      return 0;
    case SymbolKind::kOverride:
      return kOverridable;
    default:
      return kRuntime;
  }
}

uint8_t TraitsOf(const Builtin& builtin, Exprs args) {
  switch (builtin.family) {
    case fn::kPure:
    case fn::kMeasuresArray:
      return 0;
    case fn::kDerivative:
    case fn::kImplicitSample:
    case fn::kSubgroup:
      return kConvergent;
    case fn::kReadsTexture:
      return args[0]->type->access == target::Access::kReadWrite ? kReadsGlobal : 0;
    case fn::kReadsAtomic:
      return kReadsGlobal;
    default:
      return kEffects;
  }
}

bool IsLiteral(const Expr* expr, uint32_t bits) {
  return expr->Is(ExprKind::kLiteral) && expr->bits == bits;
}

// Whether the operands of `expr` keep their values, so that they may be named again later.
bool IsStable(const Expr* expr) { return !expr->Has(kReadsLocal | kReadsGlobal | kEffects); }

// The scalar that fills a vector, or null.
const Expr* SplatScalar(const Expr* expr) {
  expr = LookThrough(expr);
  const bool splat = expr->Is(ExprKind::kConstruct) && expr->type->Is(TypeKind::kVector) &&
                     expr->args.size() == 1 && expr->args[0]->type == expr->type->element;
  return splat ? expr->args[0] : nullptr;
}

// The operand of a `transpose`, or null.
const Expr* Untransposed(const Expr* expr) {
  expr = LookThrough(expr);
  return expr->Calls(fn::kTranspose) ? expr->args[0] : nullptr;
}

// Whether `expr` builds a composite from its parts, as opposed to converting.
bool IsComposition(const Expr* expr) {
  if (!expr->Is(ExprKind::kConstruct) || expr->type->IsScalar()) return false;
  if (expr->args.size() != 1) return true;
  return expr->args[0]->type == expr->type->Part(0);
}

}  // namespace

const Expr* LookThrough(const Expr* expr) {
  if (!expr->Is(ExprKind::kSymbol) || expr->symbol->definition == nullptr) return expr;
  const SymbolKind kind = expr->symbol->kind;
  return kind == SymbolKind::kValue || kind == SymbolKind::kConstant ? expr->symbol->definition
                                                                     : expr;
}

const Expr* Unsplat(const Expr* expr) {
  const Expr* scalar = SplatScalar(expr);
  return scalar != nullptr ? scalar : expr;
}

Expr* Builder::Node(ExprKind kind, const Type* type, Args args, uint8_t traits) {
  Expr* expr = arena().New<Expr>();
  expr->kind = kind;
  expr->type = type;
  for (const Expr* arg : args) {
    traits |= arg->traits;
    expr->depth = std::max<uint16_t>(expr->depth, arg->depth + 1);
  }
  expr->traits = traits;
  if (!args.empty()) expr->args = arena().Copy<const Expr*>(args);
  return expr;
}

Symbol* Builder::NewSymbol(SymbolKind kind, std::string_view name, const Type* type,
                           uint8_t traits) {
  auto* symbol = arena().New<Symbol>();
  symbol->kind = kind;
  symbol->name = name;
  symbol->type = type;
  Expr* reference = Node(ExprKind::kSymbol, type, {}, traits);
  reference->symbol = symbol;
  symbol->reference = reference;
  return symbol;
}

Symbol* Builder::Global(SymbolKind kind, std::string_view name, std::string_view fallback,
                        const Type* type, const Expr* initializer) {
  return Named(kind, module_.namer.Claim(target::Sanitize(arena(), name, fallback)), type,
               initializer);
}

Symbol* Builder::Named(SymbolKind kind, std::string_view name, const Type* type,
                       const Expr* initializer) {
  Symbol* symbol = NewSymbol(kind, name, type, TraitsOf(kind, type));
  symbol->definition = initializer;
  module_.has_overrides |= kind == SymbolKind::kOverride;
  if (kind != SymbolKind::kFunction) module_.globals.push_back(symbol);
  return symbol;
}

Symbol* Builder::Local(Function& function, SymbolKind kind, std::string_view name,
                       const Type* type) {
  Symbol* symbol = NewSymbol(kind, name, type, TraitsOf(kind, type));
  symbol->index = static_cast<uint32_t>(function.locals.size());
  function.locals.push_back(symbol);
  if (kind == SymbolKind::kParameter) function.parameters.push_back(symbol);
  return symbol;
}

Function& Builder::Define(Symbol* symbol) {
  Function& function = module_.functions.emplace_back();
  function.symbol = symbol;
  function.symbol->function = &function;
  return function;
}

const Expr* Builder::BuiltinInput(Function& entry, const target::BuiltinValue& builtin) {
  for (const Symbol* parameter : entry.parameters) {
    if (parameter->io->builtin == &builtin) return parameter->reference;
  }
  Symbol* parameter = Local(entry, SymbolKind::kParameter, builtin.name,
                            types().Vector(builtin.scalar, builtin.width));
  parameter->io = arena().New<IoAttributes>(&builtin);
  return parameter->reference;
}

const Expr* Builder::Literal(const Type* type, uint32_t bits) {
  Expr* literal = Node(ExprKind::kLiteral, type, {});
  literal->bits = bits;
  return literal;
}

const Expr* Builder::Float(const Type* type, float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  if (target::HasLiteral(value)) return Splat(type, Literal(type->Scalar(), bits));
  return Splat(type, Convert(type->Scalar()->kind, Bitcast(types().F32(), U32(bits))));
}

const Expr* Builder::Zero(const Type* type) {
  if (type->IsScalar() || type->Is(TypeKind::kVector)) return Integer(type, 0);
  return Node(ExprKind::kConstruct, type, {});
}

const Expr* Builder::Unary(Op op, const Expr* operand) {
  if (operand->Is(ExprKind::kUnary) && operand->op == op) return operand->args[0];
  if (operand->Is(ExprKind::kLiteral)) {
    const uint32_t bits = operand->bits;
    if (op == Op::kNot) return Bool(bits == 0);
    if (op == Op::kComplement) return Literal(operand->type, ~bits);
    if (operand->type->IsFloat()) return Float(operand->type, -std::bit_cast<float>(bits));
    return Literal(operand->type, 0 - bits);
  }
  // A comparison of floats has no opposite, because of NaN: Dawn makes even `!=` false for one.
  if (op == Op::kNot && operand->Is(ExprKind::kBinary) && IsComparison(operand->op) &&
      !operand->args[0]->type->IsFloat()) {
    static_assert(static_cast<int>(Op::kLess) % 2 == 0, "opposites differ in the lowest bit");
    return Binary(static_cast<Op>(static_cast<int>(operand->op) ^ 1), operand->args[0],
                  operand->args[1]);
  }
  if (op == Op::kNegate && operand->type->IsInteger() && !operand->Has(kRuntime | kOverridable)) {
    operand = Runtime(operand);
  }
  Expr* expr = Node(ExprKind::kUnary, operand->type, {operand});
  expr->op = op;
  return expr;
}

// Row-major matrices arrive transposed, and a product can absorb that.
const Expr* Builder::MultiplyMatrix(const Expr* left, const Expr* right) {
  const Expr* plain_left = Untransposed(left);
  const Expr* plain_right = Untransposed(right);
  if (!IsStable(left) || !IsStable(right)) return nullptr;
  if (plain_left != nullptr && plain_right != nullptr) {
    return Transpose(Binary(Op::kMultiply, plain_right, plain_left));
  }
  if (plain_left != nullptr && right->type->Is(TypeKind::kVector)) {
    return Binary(Op::kMultiply, right, plain_left);
  }
  if (plain_right != nullptr && left->type->Is(TypeKind::kVector)) {
    return Binary(Op::kMultiply, plain_right, left);
  }
  return nullptr;
}

const Expr* Builder::Binary(Op op, const Expr* left, const Expr* right) {
  if (left->Is(ExprKind::kLiteral) && right->Is(ExprKind::kLiteral) && left->type->IsInteger() &&
      !IsComparison(op)) {
    if (const auto bits = FoldIntegers(op, left->type->Is(TypeKind::kI32), left->bits, right->bits))
      return Literal(left->type, *bits);
  }
  const bool left_matrix = left->type->Is(TypeKind::kMatrix);
  const bool right_matrix = right->type->Is(TypeKind::kMatrix);
  const Type* type = left->type->IsScalar() ? right->type : left->type;
  if (IsComparison(op)) {
    type = types().Like(type, TypeKind::kBool);
  } else if (op == Op::kShiftLeft || op == Op::kShiftRight) {
    type = left->type;
    if (IsLiteral(right, 0)) return left;
  } else if (op == Op::kMultiply && (left_matrix || right_matrix)) {
    if (const Expr* product = MultiplyMatrix(left, right)) return product;
    if (left_matrix && right_matrix) {
      type = types().Matrix(left->type->element, right->type->count);
    } else if (right->type->Is(TypeKind::kVector)) {
      type = left->type->element;
    } else if (left->type->Is(TypeKind::kVector)) {
      type = types().Vector(type->Scalar()->kind, right->type->count);
    }
  } else if (IsArithmetic(op) && left->type == right->type) {
    if (type->IsInteger()) {
      const uint32_t identity = op == Op::kAdd || op == Op::kSubtract ? 0 : 1;
      if (op != Op::kRemainder && IsLiteral(right, identity)) return left;
      if (op == Op::kAdd && IsLiteral(left, 0)) return right;
    }
    // Arithmetic mixes scalars with vectors.
    if (const Expr* scalar = SplatScalar(right)) {
      right = scalar;
    } else if (const Expr* left_scalar = SplatScalar(left)) {
      left = left_scalar;
    }
  }
  if (OperandToHide(op, left, right)) right = Runtime(right);
  Expr* expr = Node(ExprKind::kBinary, type, {left, right});
  expr->op = op;
  return expr;
}

const Expr* Builder::And(const Expr* left, const Expr* right) {
  return Binary(left->type->IsScalar() ? Op::kLogicalAnd : Op::kAnd, left, right);
}

const Expr* Builder::Or(const Expr* left, const Expr* right) {
  return Binary(left->type->IsScalar() ? Op::kLogicalOr : Op::kOr, left, right);
}

const Expr* Builder::Convert(TypeKind scalar, const Expr* operand) {
  const Type* from = operand->type;
  if (from->Scalar()->Is(scalar)) return operand;
  const Type* type = types().Like(from, scalar);
  if (from->Is(TypeKind::kMatrix)) {
    type = types().Matrix(types().Like(from->element, scalar), from->count);
  }
  if (from->IsInteger() && type->IsInteger()) {
    if (operand->Is(ExprKind::kLiteral)) return Literal(type, operand->bits);
    const Expr* source = LookThrough(operand);
    if (source->Is(ExprKind::kConstruct) && source->args.size() == 1 &&
        source->args[0]->type == type) {
      return source->args[0];
    }
    if (operand->IsConstant() && IsComposition(operand)) {
      ExprList parts;
      for (const Expr* part : operand->args) parts.push_back(Convert(scalar, part));
      return Construct(type, parts);
    }
  } else if (operand->Is(ExprKind::kLiteral) && from->IsInteger() && scalar == TypeKind::kF32 &&
             operand->bits < (1U << 24)) {
    return Float(type, static_cast<float>(operand->bits));
  } else if (operand->IsConstant() && !from->Scalar()->Is(TypeKind::kBool) &&
             scalar != TypeKind::kF32) {
    operand = Runtime(operand);
  }
  return Node(ExprKind::kConstruct, type, {operand});
}

const Expr* Builder::Bitcast(const Type* type, const Expr* operand) {
  if (operand->type == type) return operand;
  if (operand->type->IsInteger() && type->IsInteger())
    return Convert(type->Scalar()->kind, operand);
  if (operand->Is(ExprKind::kLiteral) && operand->type->size == 4 && type->IsScalar() &&
      (type->IsInteger() || target::HasLiteral(std::bit_cast<float>(operand->bits)))) {
    return Literal(type, operand->bits);
  }
  return Node(ExprKind::kBitcast, type, {operand->IsConstant() ? Runtime(operand) : operand});
}

const Expr* Builder::Builtin(const wgsl::Builtin& builtin, const Type* result, Args args,
                             uint8_t traits) {
  ExprList hidden;
  if (const auto index = OperandToHide(builtin, args)) {
    hidden.assign(args.begin(), args.end());
    hidden[*index] = Runtime(hidden[*index]);
    args = hidden;
  }
  traits |= TraitsOf(builtin, args);
  Expr* expr = Node(ExprKind::kBuiltin, result, args, traits != 0 ? traits | kRuntime : 0);
  expr->builtin = &builtin;
  module_.uses_derivatives |=
      builtin.family == fn::kDerivative || builtin.family == fn::kImplicitSample;
  return expr;
}

const Expr* Builder::Call(Symbol* function, Args args, uint8_t traits) {
  Expr* expr = Node(ExprKind::kCall, function->type, args, traits | kRuntime);
  expr->symbol = function;
  return expr;
}

Symbol* Builder::HelperFor(const LibraryEntry& entry, const Type* variant) {
  const std::string_view name = entry.name;
  if (entry.IsVariable()) {
    if (hidden_zero_ == nullptr) {
      hidden_zero_ = Global(SymbolKind::kPrivate, name, name, types().U32());
      hidden_zero_->varies = true;
    }
    return hidden_zero_;
  }
  if (!entry.is_generic) variant = nullptr;
  if (const auto found = helpers_.find({name, variant}); found != helpers_.end()) {
    return found->second;
  }
  Helper helper;
  helper.symbol = Global(SymbolKind::kFunction,
                         variant != nullptr ? arena().Copy(Cat(name, "_", variant->name)) : name,
                         name, nullptr);
  helper.text = arena().Copy(Instantiate(entry, variant, types(), [&](const LibraryEntry& named) {
    if (&named == &entry) return helper.symbol->name;
    Symbol* callee = HelperFor(named, entry.is_generic ? variant : types().F32());
    helper.symbol->varies |= callee->varies;
    return helper.callees.emplace_back(callee)->name;
  }));
  return helpers_[{name, variant}] = module_.helpers.emplace_back(std::move(helper)).symbol;
}

const Expr* Builder::CallHelper(std::string_view name, const Type* variant, const Type* result,
                                Args args) {
  Symbol* helper = HelperFor(*FindInLibrary(name), variant);
  helper->type = result;
  return Call(helper, args, 0);
}

const Expr* Builder::Runtime(const Expr* operand) {
  if (!hides_constants_) return operand;
  if (!operand->IsConstant() && !LookThrough(operand)->Is(ExprKind::kConstruct) &&
      !LookThrough(operand)->IsConstant()) {
    return operand;
  }
  return CallHelper("runtime", operand->type, operand->type, {operand});
}

const Expr* Builder::Splat(const Type* type, const Expr* scalar) {
  return type->Is(TypeKind::kVector) ? Node(ExprKind::kConstruct, type, {scalar}) : scalar;
}

const Expr* Builder::Swizzle(const Expr* vector, uint32_t components, uint32_t count) {
  if (vector->Is(ExprKind::kSwizzle)) {
    uint32_t composed = 0;
    for (uint32_t i = 0; i < count; ++i) {
      composed |= vector->Component((components >> (2 * i)) & 3) << (2 * i);
    }
    return Swizzle(vector->args[0], composed, count);
  }
  constexpr uint32_t kIdentity = 0b11'10'01'00;
  if (count == vector->type->Width() && components == (kIdentity & ((1U << (2 * count)) - 1))) {
    return vector;
  }
  Expr* expr =
      Node(ExprKind::kSwizzle, types().Vector(vector->type->Scalar()->kind, count), {vector});
  expr->bits = components;
  return expr;
}

const Expr* Builder::ConstructVector(const Type* type, Args parts) {
  if (parts.size() == type->count && parts[0]->type->IsScalar() &&
      std::all_of(parts.begin() + 1, parts.end(),
                  [&](const Expr* part) { return Same(part, parts[0]); })) {
    return Splat(type, parts[0]);
  }
  ExprList merged;
  const Expr* base = nullptr;  // Of the run of swizzles that `merged` ends in.
  uint32_t components = 0;
  uint32_t count = 0;
  for (const Expr* part : parts) {
    if (!part->Is(ExprKind::kSwizzle)) {
      base = nullptr;
      merged.push_back(part);
    } else if (base != nullptr && count + part->type->Width() <= 4 && Same(base, part->args[0])) {
      components |= part->bits << (2 * count);
      count += part->type->Width();
      merged.back() = Swizzle(base, components, count);
    } else {
      base = part->args[0];
      components = part->bits;
      count = part->type->Width();
      merged.push_back(part);
    }
  }
  if (merged.size() == 1 && merged[0]->type == type) return merged[0];
  return Node(ExprKind::kConstruct, type, merged);
}

// Recognizes columns that gather one component each from the same vectors.
const Expr* Builder::AsTransposed(const Type* type, Args columns) {
  ExprList rows;
  for (uint32_t c = 0; c < columns.size(); ++c) {
    const Expr* column = LookThrough(columns[c]);
    if (!IsComposition(column) || column->args.size() != type->element->count) return nullptr;
    for (uint32_t r = 0; r < column->args.size(); ++r) {
      const Expr* part = column->args[r];
      if (!part->Is(ExprKind::kSwizzle) || part->bits != c) return nullptr;
      if (c == 0) rows.push_back(part->args[0]);
      if (!Same(rows[r], part->args[0])) return nullptr;
    }
  }
  for (const Expr*& row : rows) row = Slice(row, 0, type->count);
  return Transpose(Construct(types().Matrix(rows[0]->type, type->element->count), rows));
}

const Expr* Builder::Construct(const Type* type, Args parts) {
  if (parts.empty()) return Zero(type);
  if (type->IsScalar()) return parts[0];
  if (type->Is(TypeKind::kVector)) return ConstructVector(type, parts);

  // All the parts of one composite, in order, are that composite.
  const Expr* whole = parts[0]->IsAccess() ? parts[0]->args[0] : nullptr;
  for (uint32_t i = 0; whole != nullptr && i < parts.size(); ++i) {
    const Expr* part = parts[i];
    const bool in_order = part->Is(ExprKind::kIndex)
                              ? IsLiteral(part->args[1], i)
                              : part->Is(ExprKind::kMember) && part->bits == i;
    if (!in_order || whole->type != type || !Same(part->args[0], whole)) whole = nullptr;
  }
  if (whole != nullptr) return whole;

  if (type->Is(TypeKind::kMatrix)) {
    if (const Expr* transposed = AsTransposed(type, parts)) return transposed;
  }
  return Node(ExprKind::kConstruct, type, parts);
}

const Expr* Builder::Extract(const Expr* composite, uint32_t index) {
  const Type* type = composite->type;
  if (type->IsScalar()) return composite;
  if (const Expr* source = LookThrough(composite); IsComposition(source)) {
    if (source->args.empty()) return Zero(type->Part(index));
    if (!type->Is(TypeKind::kVector)) {
      if (index < source->args.size()) return source->args[index];
    } else if (source->args.size() == 1) {
      return source->args[0];
    } else {
      uint32_t rest = index;
      for (const Expr* part : source->args) {
        if (rest < part->type->Width()) return Extract(part, rest);
        rest -= part->type->Width();
      }
    }
  }
  if (type->Is(TypeKind::kVector) && index < type->count) return Swizzle(composite, index, 1);
  if (!type->members.empty()) {
    Expr* member = Node(ExprKind::kMember, type->Part(index), {composite});
    member->bits = std::min<uint32_t>(index, static_cast<uint32_t>(type->members.size()) - 1);
    return member;
  }
  const bool in_range = index < type->count || (type->count == 0 && index <= INT32_MAX);
  const Expr* position = U32(index);
  if (!in_range || (type->is_overridable && index != 0)) position = Runtime(position);
  return Node(ExprKind::kIndex, type->Part(0), {composite, position});
}

const Expr* Builder::Index(const Expr* composite, const Expr* index) {
  if (index->Is(ExprKind::kLiteral)) return Extract(composite, index->bits);
  if (index->IsConstant()) index = Runtime(index);
  return Node(ExprKind::kIndex, composite->type->Part(0), {composite, index});
}

const Expr* Builder::Slice(const Expr* vector, uint32_t first, uint32_t count) {
  if (first == 0 && count >= vector->type->Width()) return vector;
  ExprList parts;
  for (uint32_t i = 0; i < count; ++i) parts.push_back(Extract(vector, first + i));
  return Construct(types().Vector(vector->type->Scalar()->kind, count), parts);
}

const Expr* Builder::Transpose(const Expr* matrix) {
  if (const Expr* plain = Untransposed(matrix)) return plain;
  const Type* type = matrix->type;
  const Type* column = types().Vector(type->Scalar()->kind, type->count);
  return Builtin(fn::kTranspose, types().Matrix(column, type->Part(0)->count), {matrix});
}

const Expr* Builder::AddressOf(const Expr* reference) {
  if (reference->Is(ExprKind::kDereference)) return reference->args[0];
  return Node(ExprKind::kAddressOf, types().Pointer(reference->type), {reference});
}

const Expr* Builder::Dereference(const Expr* pointer) {
  return Node(ExprKind::kDereference, pointer->type->Part(0), {pointer});
}

const Expr* Builder::Rebuild(const Expr* expr, Args args) {
  if (expr->Is(ExprKind::kUnary)) return Unary(expr->op, args[0]);
  if (expr->Is(ExprKind::kSwizzle)) return Swizzle(args[0], expr->bits, expr->type->Width());
  // Traits of the node itself cannot be told from its operands', and keeping them is safe.
  const bool is_call = expr->Is(ExprKind::kCall) || expr->Is(ExprKind::kBuiltin);
  Expr* copy = Node(expr->kind, expr->type, args, is_call ? expr->traits : 0);
  copy->op = expr->op;
  copy->bits = expr->bits;
  if (expr->Is(ExprKind::kBuiltin)) {
    copy->builtin = expr->builtin;
  } else {
    copy->symbol = expr->symbol;
  }
  return copy;
}

Stmt* Builder::Statement(StmtKind kind, const Expr* value) {
  Stmt* stmt = arena().New<Stmt>();
  stmt->kind = kind;
  stmt->origin = origin_;
  stmt->value = value;
  return stmt;
}

Stmt* Builder::Assign(const Expr* target, const Expr* value) {
  Stmt* stmt = Statement(StmtKind::kAssign, value);
  stmt->target = target;
  return stmt;
}

}  // namespace spv2wgsl::wgsl
