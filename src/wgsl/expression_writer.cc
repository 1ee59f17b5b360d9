#include "wgsl/expression_writer.h"

#include <bit>
#include <cfloat>
#include <cmath>

namespace spv2wgsl::wgsl {
namespace {

// WGSL "Operator Precedence and Associativity", tightest first.
enum class Level { kPrimary, kUnary, kProduct, kSum, kShift, kBitwise, kComparison, kLogical };

Level LevelOf(const Expr* expr) {
  if (expr->Is(ExprKind::kLiteral)) {
    const bool is_signed = expr->type->IsFloat() || expr->type->Is(TypeKind::kI32);
    return is_signed && (expr->bits >> 31) != 0 ? Level::kUnary : Level::kPrimary;
  }
  if (expr->Is(ExprKind::kUnary) || expr->Is(ExprKind::kAddressOf) ||
      expr->Is(ExprKind::kDereference)) {
    return Level::kUnary;
  }
  if (!expr->Is(ExprKind::kBinary)) return Level::kPrimary;
  if (IsProduct(expr->op)) return Level::kProduct;
  if (IsArithmetic(expr->op)) return Level::kSum;
  if (IsShift(expr->op)) return Level::kShift;
  if (IsBitwise(expr->op)) return Level::kBitwise;
  return IsComparison(expr->op) ? Level::kComparison : Level::kLogical;
}

bool NeedsParentheses(const Expr* parent, const Expr* operand, bool is_left) {
  const Level inner = LevelOf(operand);
  if (inner <= Level::kUnary) return false;
  switch (const Level outer = LevelOf(parent)) {
    case Level::kProduct:
    case Level::kSum:
      return is_left ? inner > outer : inner >= outer;
    case Level::kBitwise:
      return !is_left || operand->op != parent->op;
    case Level::kComparison:
      // The grammar allows a shift here, but `a < b >> c` would open and close a template list.
      return inner > Level::kSum;
    case Level::kLogical:
      return inner != Level::kComparison && inner > Level::kSum && operand->op != parent->op;
    default:
      return true;
  }
}

// The shortest digits that give the same f32 when read as a double and then rounded, as compilers
// read them.
char* FormatFloat(char* begin, char* end, float value) {
  // The one value whose shortest digits round twice to a neighbour.
  constexpr uint32_t kRoundsTwice = 0x15ae43fd;
  const float size = std::abs(value);
  if (size == FLT_MAX || std::bit_cast<uint32_t>(size) == kRoundsTwice) {
    return std::to_chars(begin, end, static_cast<double>(value)).ptr;
  }
  const bool plain = size == 0 || (size >= 1e-4F && size < 1e7F);
  return std::to_chars(begin, end, value,
                       plain ? std::chars_format::fixed : std::chars_format::scientific)
      .ptr;
}

}  // namespace

std::string_view Spelling(Op op) {
  constexpr std::string_view kSpellings[] = {
      "",  "-", "!", "~", "*",  "/", "%",  "+",  "-",  "<<", ">>",
      "&", "|", "^", "<", ">=", ">", "<=", "==", "!=", "&&", "||"};
  return kSpellings[static_cast<size_t>(op)];
}

void ExpressionWriter::MarkUsed(const Type* type) {
  if (type == nullptr) return;
  wrote_f16_ |= type->has_f16;
  while (type->element != nullptr) type = type->element;
  if (!type->Is(TypeKind::kStruct) || Wrote(*type)) return;
  if (wrote_struct_.size() <= type->index) wrote_struct_.resize(2 * type->index + 64);
  wrote_struct_[type->index] = true;
  for (const Member& member : type->members) MarkUsed(member.type);
}

void ExpressionWriter::Write(const Type* type) {
  MarkUsed(type);
  out_ << type->name;
}

void ExpressionWriter::WriteLiteral(const Expr* literal, Suffix suffix) {
  const TypeKind kind = literal->type->kind;
  const uint32_t bits = literal->bits;
  if (kind == TypeKind::kBool) {
    out_ << (bits != 0 ? "true" : "false");
    return;
  }
  const bool is_default = kind == TypeKind::kI32 || kind == TypeKind::kF32;
  const bool bare = suffix == Suffix::kNever || (suffix == Suffix::kUnlessDefault && is_default);
  char digits[48];
  if (literal->type->IsFloat()) {
    const auto value = std::bit_cast<float>(bits);
    // Dawn truncates to f16, so those digits must be exact.
    const char* end = kind == TypeKind::kF16
                          ? std::to_chars(digits, std::end(digits), static_cast<double>(value)).ptr
                          : FormatFloat(digits, std::end(digits), value);
    const std::string_view text(digits, end);
    out_ << text;
    if (text.find_first_of(".e") == std::string_view::npos) out_ << ".0";
    if (!bare) out_ << (kind == TypeKind::kF16 ? "h" : "f");
    wrote_f16_ |= kind == TypeKind::kF16;
    return;
  }
  if (kind == TypeKind::kI32 && bits == 0x80000000U) {
    out_ << "i32(-2147483648)";
    return;
  }
  const bool looks_like_mask =
      bits > 0xffff &&
      (std::has_single_bit(bits + 1) || (bits & 0xff) == 0 || bits == UINT32_MAX) &&
      bits % 100 != 0;
  if (kind == TypeKind::kI32 && (bits >> 31) != 0) {
    out_ << "-" << (0 - bits);
  } else if (looks_like_mask) {
    out_ << "0x" << std::string_view(digits, std::to_chars(digits, std::end(digits), bits, 16).ptr);
  } else {
    out_ << bits;
  }
  if (!bare) out_ << (kind == TypeKind::kI32 ? "i" : "u");
}

void ExpressionWriter::WriteOperand(const Expr* operand, bool parenthesize, Suffix suffix) {
  if (parenthesize) out_ << "(";
  Write(operand, suffix);
  if (parenthesize) out_ << ")";
}

void ExpressionWriter::WriteArguments(Exprs args, Suffix suffix) {
  out_ << "(";
  for (size_t i = 0; i < args.size(); ++i) {
    if (i != 0) out_ << ", ";
    // `f(a < b, c > d)` would read as a template list.
    const Op op = args[i]->op;
    WriteOperand(args[i], i + 1 < args.size() && (op == Op::kLess || IsLogical(op)), suffix);
  }
  out_ << ")";
}

void ExpressionWriter::WriteBinary(const Expr* expr) {
  const Expr* left = expr->args[0];
  const Expr* right = expr->args[1];
  // The left operand fixes the type if the right cannot.
  const bool needs_type = right->Is(ExprKind::kLiteral) || LevelOf(expr) == Level::kShift;
  WriteOperand(left, NeedsParentheses(expr, left, true),
               needs_type ? Suffix::kAlways : Suffix::kUnlessDefault);
  out_ << " " << Spelling(expr->op) << " ";
  WriteOperand(right, NeedsParentheses(expr, right, false), Suffix::kUnlessDefault);
}

void ExpressionWriter::Write(const Expr* expr, Suffix suffix) {
  if (out_.overflowed()) return;
  const Expr* first = expr->args.empty() ? nullptr : expr->args[0];
  switch (expr->kind) {
    case ExprKind::kLiteral:
      return WriteLiteral(expr, suffix);
    case ExprKind::kSymbol:
      expr->symbol->used = true;
      out_ << expr->symbol->name;
      return;
    case ExprKind::kBinary:
      return WriteBinary(expr);
    case ExprKind::kUnary:
      out_ << Spelling(expr->op);
      return WriteOperand(first, LevelOf(first) != Level::kPrimary, Suffix::kAlways);
    case ExprKind::kAddressOf:
    case ExprKind::kDereference:
      out_ << (expr->Is(ExprKind::kAddressOf) ? "&" : "*");
      return Write(first);
    case ExprKind::kBuiltin:
      out_ << expr->builtin->name;
      return WriteArguments(expr->args,
                            expr->IsConstant() ? Suffix::kAlways : Suffix::kUnlessDefault);
    case ExprKind::kCall:
      expr->symbol->used = true;
      MarkUsed(expr->type);
      out_ << expr->symbol->name;
      return WriteArguments(expr->args, Suffix::kUnlessDefault);
    case ExprKind::kConstruct: {
      Write(expr->type);
      const bool converts = first != nullptr && expr->type->Scalar()->IsScalar() &&
                            first->type->Scalar() != expr->type->Scalar();
      return WriteArguments(expr->args, converts ? Suffix::kAlways : Suffix::kNever);
    }
    case ExprKind::kBitcast:
      out_ << "bitcast<";
      Write(expr->type);
      out_ << ">";
      return WriteArguments(expr->args, Suffix::kAlways);
    case ExprKind::kMember:
    case ExprKind::kSwizzle:
    case ExprKind::kIndex:
      break;
  }
  WriteOperand(first, LevelOf(first) != Level::kPrimary, Suffix::kAlways);
  if (expr->Is(ExprKind::kIndex)) {
    out_ << "[";
    Write(expr->args[1], Suffix::kNever);
    out_ << "]";
  } else if (expr->Is(ExprKind::kMember)) {
    out_ << "." << first->type->members[expr->bits].name;
  } else {
    char letters[5] = {'.'};
    for (uint32_t i = 0; i < expr->type->Width(); ++i) letters[i + 1] = "xyzw"[expr->Component(i)];
    out_ << std::string_view(letters, expr->type->Width() + 1);
  }
}

}  // namespace spv2wgsl::wgsl
