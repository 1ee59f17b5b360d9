#include "legalize/kernel/formula.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <map>
#include <numbers>
#include <optional>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

struct Operator {
  std::string_view token;
  int precedence;
  spv::Op on_integers;
  spv::Op on_floats = OpNop;
};

// A token comes before any other that is its prefix.
constexpr int kComparison = 3;
constexpr Operator kOperators[] = {
    {"||", 1, OpLogicalOr},
    {"&&", 2, OpLogicalAnd},
    {"<<", 7, OpShiftLeftLogical},
    {">>", 7, OpShiftRightLogical},
    {"==", kComparison, OpIEqual, OpFOrdEqual},
    {"!=", kComparison, OpINotEqual, OpFUnordNotEqual},
    {"<=", kComparison, OpULessThanEqual, OpFOrdLessThanEqual},
    {">=", kComparison, OpUGreaterThanEqual, OpFOrdGreaterThanEqual},
    {"<", kComparison, OpULessThan, OpFOrdLessThan},
    {">", kComparison, OpUGreaterThan, OpFOrdGreaterThan},
    {"|", 4, OpBitwiseOr},
    {"^", 5, OpBitwiseXor},
    {"&", 6, OpBitwiseAnd},
    {"+", 8, OpIAdd, OpFAdd},
    {"-", 8, OpISub, OpFSub},
    {"*", 9, OpIMul, OpFMul},
    {"/", 9, OpUDiv, OpFDiv},
    {"%", 9, OpUMod},
};

constexpr std::pair<std::string_view, GLSLstd450> kGlsl[] = {
    {"Ceil", GLSLstd450Ceil},
    {"Cos", GLSLstd450Cos},
    {"Degrees", GLSLstd450Degrees},
    {"Exp", GLSLstd450Exp},
    {"Exp2", GLSLstd450Exp2},
    {"FAbs", GLSLstd450FAbs},
    {"FMax", GLSLstd450FMax},
    {"FMin", GLSLstd450FMin},
    {"FSign", GLSLstd450FSign},
    {"FindUMsb", GLSLstd450FindUMsb},
    {"Floor", GLSLstd450Floor},
    {"Fma", GLSLstd450Fma},
    {"InverseSqrt", GLSLstd450InverseSqrt},
    {"Log", GLSLstd450Log},
    {"Log2", GLSLstd450Log2},
    {"NMax", GLSLstd450NMax},
    {"NMin", GLSLstd450NMin},
    {"Pow", GLSLstd450Pow},
    {"Radians", GLSLstd450Radians},
    {"RoundEven", GLSLstd450RoundEven},
    {"SAbs", GLSLstd450SAbs},
    {"SMax", GLSLstd450SMax},
    {"SMin", GLSLstd450SMin},
    {"Sin", GLSLstd450Sin},
    {"Sqrt", GLSLstd450Sqrt},
    {"Tan", GLSLstd450Tan},
    {"Trunc", GLSLstd450Trunc},
    {"UMax", GLSLstd450UMax},
    {"UMin", GLSLstd450UMin},
};

struct Primitive {
  enum Result : uint8_t { kSame, kBool, kFloat, kWord, kHighHalf };

  std::string_view name;
  spv::Op op;
  Result result = kSame;
};

constexpr Primitive kPrimitives[] = {
    {"BitCount", OpBitCount},
    {"BitReverse", OpBitReverse},
    {"SShift", OpShiftRightArithmetic},
    {"SDiv", OpSDiv},
    {"SLess", OpSLessThan, Primitive::kBool},
    {"Differ", OpLogicalNotEqual, Primitive::kBool},
    {"IsNan", OpIsNan, Primitive::kBool},
    {"IsInf", OpIsInf, Primitive::kBool},
    {"AsFloat", OpBitcast, Primitive::kFloat},
    {"AsBits", OpBitcast, Primitive::kWord},
    {"SToF", OpConvertSToF, Primitive::kFloat},
    {"UToF", OpConvertUToF, Primitive::kFloat},
    {"UMulHigh", OpUMulExtended, Primitive::kHighHalf},
};

// Changes of an integer's width, to a number of bits, or to a multiple of the width of `a`.
struct Resizing {
  std::string_view name;
  uint32_t bits;
  uint32_t multiple;
  bool is_signed;
};

constexpr Resizing kResizings[] = {
    {"U32", 32, 0, false}, {"S32", 32, 0, true}, {"LikeA", 0, 1, false}, {"Widen", 0, 2, false}};

constexpr std::pair<std::string_view, float> kNumbers[] = {
    {"PI", std::numbers::pi_v<float>},
    {"INF", std::numeric_limits<float>::infinity()},
    {"NAN", std::numeric_limits<float>::quiet_NaN()},
};

template <typename Row, size_t kSize, typename Key>
const Row* Find(const Row (&rows)[kSize], std::string_view name, Key key) {
  const Row* row = std::ranges::find(rows, name, key);
  return row != std::end(rows) ? row : nullptr;
}

// Reads one formula, and writes its instructions as it goes.
class Interpreter {
 public:
  Interpreter(Builder& out, std::string_view text, const Ids& arguments)
      : out_(out), rest_(text), first_(out.TypeOf(arguments[0])) {
    for (size_t i = 0; i < std::min<size_t>(arguments.size(), 3); ++i) {
      names_[std::string_view("abc").substr(i, 1)] = arguments[i];
    }
  }

  Id Run() {
    while (Statement()) {
    }
    return Settle(Expression());
  }

 private:
  // A value, or an integer literal that has no type yet.
  struct Term {
    Id id = 0;
    uint64_t literal = 0;
  };

  std::string_view Peek() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_;
  }

  bool Accept(std::string_view token) {
    if (!Peek().starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view Word() {
    const auto end = std::ranges::find_if(
        Peek(), [](char c) { return !absl::ascii_isalnum(c) && c != '_' && c != '.'; });
    const std::string_view word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    return word;
  }

  Id Typed(Id scalar) { return out_.Like(first_, scalar); }

  Id Real(float value) {
    return out_.Constant(Typed(out_.Float(32)), std::bit_cast<uint32_t>(value));
  }

  // Gives a literal the type of the value `like`, or else that of `a` if it is an integer.
  Id Settle(const Term& term, Id like = 0) {
    if (term.id != 0) return term.id;
    if (like == 0) {
      return out_.Constant(out_.IsFloat(first_) ? Typed(out_.Int(32)) : first_, term.literal);
    }
    if (!out_.IsFloat(out_.TypeOf(like))) return out_.Constant(out_.TypeOf(like), term.literal);
    return Real(static_cast<float>(static_cast<int64_t>(term.literal)));
  }

  bool Statement() {
    const std::string_view start = rest_;
    std::string_view name = Word();
    if (name == "while") {
      const Ids labels = {out_.Reserve(), out_.Reserve(), out_.Reserve()};
      out_.Emit(OpBranch, 0, {labels[0]});
      out_.Label(labels[0]);
      out_.Emit(OpBranchConditional, 0, {Settle(Operand()), labels[1], labels[2]});
      out_.Label(labels[1]);
      Accept("{");
      while (Statement()) {
      }
      Accept("}");
      out_.Emit(OpBranch, 0, {labels[0]});
      out_.Label(labels[2]);
      return true;
    }
    const bool declares = name == "var";
    if (declares) name = Word();
    if (Accept("==") || !Accept("=")) {
      rest_ = start;
      return false;
    }
    const Id value = Settle(Expression());
    Accept(";");
    Id& named = names_[name];
    if (declares) named = out_.Variable(spv::StorageClass::Function, out_.TypeOf(value), name);
    if (out_[named].op == OpVariable) {
      out_.Store(named, value);
    } else {
      named = value;
    }
    return true;
  }

  Term Expression() {
    const Term condition = Binary(1);
    if (!Accept("?")) return condition;
    const Term if_true = Expression();
    Accept(":");
    const Term if_false = Expression();
    return {out_.Emit(OpSelect, out_.TypeOf(Settle(if_true, if_false.id)),
                      {condition.id, Settle(if_true, if_false.id), Settle(if_false, if_true.id)})};
  }

  Term Binary(int lowest) {
    Term left = Operand();
    while (true) {
      const Operator* op = std::ranges::find_if(
          kOperators, [&](const Operator& row) { return Peek().starts_with(row.token); });
      if (op == std::end(kOperators) || op->precedence < lowest) return left;
      Accept(op->token);
      const Term right = Binary(op->precedence + 1);
      const Id a = Settle(left, right.id);
      const Id b = Settle(right, left.id);
      const spv::Op code = out_.IsFloat(out_.TypeOf(a)) ? op->on_floats : op->on_integers;
      left = {op->precedence == kComparison ? out_.Compare(code, a, b) : out_.Binary(code, a, b)};
    }
  }

  Term Operand() {
    if (Accept("(")) {
      const Term inside = Expression();
      Accept(")");
      return inside;
    }
    if (const bool negates = Accept("-"); negates || Accept("!")) {
      const Term term = Operand();
      if (term.id == 0) return {0, negates ? 0 - term.literal : ~term.literal};
      const Id type = out_.TypeOf(term.id);
      const spv::Op negation = out_.IsFloat(type) ? OpFNegate : OpSNegate;
      const spv::Op inversion = out_.IsBool(type) ? OpLogicalNot : OpNot;
      return {out_.Emit(negates ? negation : inversion, type, {term.id})};
    }
    const std::string_view word = Word();
    if (Accept("(")) return {Call(word)};
    if (const auto named = names_.find(word); named != names_.end()) {
      return {out_[named->second].op == OpVariable ? out_.Load(named->second) : named->second};
    }
    return Literal(word);
  }

  Term Literal(std::string_view word) {
    const uint64_t sign = uint64_t{1} << ((out_.Bits(first_) - 1) % 64);
    if (word == "W") return {0, out_.Bits(first_)};
    if (word == "SMIN") return {0, sign};
    if (word == "SMAX") return {0, sign - 1};
    if (const auto* number = Find(kNumbers, word, [](const auto& row) { return row.first; })) {
      return {Real(number->second)};
    }
    if (word.find('.') != std::string_view::npos) {
      float value = 0;
      absl::from_chars(word.data(), word.data() + word.size(), value);
      return {Real(value)};
    }
    Term integer;
    const bool hex = word.starts_with("0x");
    std::from_chars(word.data() + (hex ? 2 : 0), word.data() + word.size(), integer.literal,
                    hex ? 16 : 10);
    return integer;
  }

  Id Call(std::string_view name) {
    std::vector<Term> terms = {Expression()};
    while (Accept(",")) terms.push_back(Expression());
    Accept(")");
    Ids values;
    for (const Term& term : terms) values.push_back(Settle(term, terms[0].id));
    const Id type = out_.TypeOf(values[0]);
    if (const auto* glsl = Find(kGlsl, name, [](const auto& row) { return row.first; })) {
      return out_.Glsl(glsl->second, type, values);
    }
    if (const Resizing* to = Find(kResizings, name, &Resizing::name)) {
      return out_.Resize(values[0], to->bits + to->multiple * out_.Bits(first_), to->is_signed);
    }
    const Primitive* primitive = Find(kPrimitives, name, &Primitive::name);
    if (primitive == nullptr) return ApplyFormula(out_, name, values);
    if (primitive->result == Primitive::kHighHalf) {
      const Id halves = out_.Shared(OpTypeStruct, 0, {type, type});
      return out_.Extract(out_.Emit(primitive->op, halves, values), 1);
    }
    const Ids results = {type, Typed(out_.Bool()), Typed(out_.Float(32)), Typed(out_.Int(32))};
    return out_.Emit(primitive->op, results[primitive->result], values);
  }

  Builder& out_;
  std::string_view rest_;
  Id first_;  // The type of `a`.
  std::map<std::string_view, Id> names_;
};

}  // namespace

Id ApplyFormula(Builder& out, std::string_view name, Ids arguments) {
  if (arguments.empty()) return 0;
  const uint32_t bits = out.Bits(out.TypeOf(arguments[0]));
  const auto formula = std::ranges::find_if(Library(), [&](const Formula& row) {
    return row.name == name && (row.only_bits == 0 || row.only_bits == bits);
  });
  if (formula == Library().end()) return 0;
  uint32_t lanes = 1;
  for (const Id argument : arguments) lanes = std::max(lanes, out.Lanes(out.TypeOf(argument)));
  for (Id& argument : arguments) argument = out.Splat(argument, lanes);
  if (formula->text.find(';') == std::string_view::npos) {
    return Interpreter(out, formula->text, arguments).Run();
  }
  Ids results;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    Ids scalars = arguments;
    for (Id& scalar : scalars) scalar = lanes == 1 ? scalar : out.Extract(scalar, lane);
    results.push_back(out.Call("cl_" + std::string(name), {}, scalars, [&](const Ids& parameters) {
      for (size_t i = 0; i < std::min<size_t>(parameters.size(), 3); ++i) {
        out.Name(parameters[i], std::string_view("abc").substr(i, 1));
      }
      return Interpreter(out, formula->text, parameters).Run();
    }));
  }
  return out.Construct(out.Vector(out.TypeOf(results[0]), lanes), results);
}

Id ApplyFormulaAs(Builder& out, std::string_view name, Id type, Ids arguments) {
  for (Id& argument : arguments) {
    if (out.IsFloat(out.TypeOf(argument))) argument = out.Resize(argument, 32);
  }
  return out.Resize(ApplyFormula(out, name, std::move(arguments)), out.Bits(type));
}

}  // namespace spv2wgsl::legalize::kernel
