// Names, types, and the expressions that the builder makes and the writer prints.
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "wgsl/fixture.h"

namespace spv2wgsl::wgsl {
namespace {

using Names = WgslTest;

TEST_F(Names, BecomeLegal) {
  const std::pair<std::string_view, std::string_view> kCases[] = {
      {"plain", "plain"}, {"a.b[0]", "a_b_0"}, {"f(vf3;", "f_vf3"}, {"__x", "_x"},
      {"2d", "_2d"},      {"_", "fallback"},   {"", "fallback"},    {"\xc3\xa9", "fallback"},
      {"loop", "loop_"},  {"min", "min_"},     {"vec3f", "vec3f_"}, {"a*/\nb", "a_b"}};
  for (const auto& [text, name] : kCases)
    EXPECT_EQ(target::Sanitize(module.arena, text, "fallback"), name);
}

TEST_F(Names, OfMembersAvoidOnlyKeywords) {
  EXPECT_EQ(target::Sanitize(module.arena, "min", "", /*is_member=*/true), "min");
  EXPECT_EQ(target::Sanitize(module.arena, "type", "", /*is_member=*/true), "type_");
}

TEST_F(Names, AreDistinctUntilReleased) {
  target::Namer& namer = module.namer;
  EXPECT_EQ(namer.Claim("a_1"), "a_1");
  EXPECT_EQ(namer.Claim("a"), "a");
  EXPECT_EQ(namer.Claim("a"), "a_2");
  EXPECT_FALSE(namer.TryClaim("a"));
  namer.Release("a");
  EXPECT_EQ(namer.Claim("a"), "a");
}

class Layout : public WgslTest {
 protected:
  const Type* Vec(uint32_t width) { return types.Vector(TypeKind::kF32, width); }
  const Type* Struct(std::initializer_list<Member> members) { return types.Struct("S", members); }
};

TEST_F(Layout, FollowsTheTableOfSizes) {
  const Type* half3 = types.Vector(TypeKind::kF16, 3);
  const std::tuple<const Type*, std::string_view, uint64_t, uint32_t> kCases[] = {
      {Vec(2), "vec2f", 8, 8},
      {Vec(3), "vec3f", 12, 16},
      {half3, "vec3h", 6, 8},
      {types.Matrix(Vec(3), 2), "mat2x3f", 32, 16},
      {types.Matrix(Vec(2), 3), "mat3x2f", 24, 8},
      {types.Matrix(half3, 4), "mat4x3h", 32, 8},
      {types.Array(Vec(3), 5), "array<vec3f, 5>", 80, 16},
      {types.Atomic(u32), "atomic<u32>", 4, 4}};
  for (const auto& [type, name, size, align] : kCases) {
    EXPECT_EQ(type->name, name);
    EXPECT_EQ(type->size, size) << name;
    EXPECT_EQ(type->align, align) << name;
  }
}

TEST_F(Layout, InternsAllButStructures) {
  EXPECT_EQ(types.Array(Vec(2), 3), types.Array(Vec(2), 3));
  EXPECT_NE(types.Array(Vec(2), 3), types.Matrix(Vec(2), 3));
  EXPECT_EQ(Struct({{"a", f32}})->name, "S");
  EXPECT_EQ(Struct({{"a", f32}})->name, "S_1");
}

TEST_F(Layout, PlacesAndNamesMembers) {
  const Type* type = Struct({{"a", f32}, {"a", Vec(3)}, {"", f32, 12}, {"d", Vec(2)}});
  const std::pair<std::string_view, uint64_t> kMembers[] = {
      {"a", 0}, {"a_1", 16}, {"m2", 28}, {"d", 40}};
  for (size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(std::pair(type->members[i].name, type->members[i].offset), kMembers[i]);
  }
  EXPECT_EQ(type->size, 48U);
}

TEST_F(Layout, SaturatesInsteadOfOverflowing) {
  const Type* type = Vec(4);
  for (int i = 0; i < 4; ++i) type = types.Array(type, 1U << 31);
  EXPECT_GT(type->size, uint64_t{UINT32_MAX});
}

TEST_F(Layout, KnowsWhatAUniformBufferTakes) {
  const Type* small = Struct({{"x", f32}});
  EXPECT_TRUE(FitsUniformBuffer(Struct({{"a", types.Array(Vec(3), 2)}, {"b", f32}})));
  EXPECT_TRUE(FitsUniformBuffer(Struct({{"a", small, 16}, {"b", f32}})));
  EXPECT_FALSE(FitsUniformBuffer(Struct({{"a", types.Array(f32, 4)}})));
  EXPECT_FALSE(FitsUniformBuffer(Struct({{"a", types.Array(Vec(4), 0)}})));
  EXPECT_FALSE(FitsUniformBuffer(Struct({{"a", f32}, {"b", small}})));
  EXPECT_FALSE(FitsUniformBuffer(Struct({{"a", small}, {"b", f32}})));
}

class Expressions : public WgslTest {
 protected:
  const Expr* Bin(const Expr* left, Op op, const Expr* right) { return b.Binary(op, left, right); }
  const Expr* F(float value) { return b.Float(f32, value); }

  const Type* const vec2 = types.Vector(TypeKind::kF32, 2);
  const Type* const vec3 = types.Vector(TypeKind::kF32, 3);
  const Type* const mat2 = types.Matrix(vec2, 2);
  const Expr* const i = Param("i");
  const Expr* const j = Param("j");
  const Expr* const u = Param("u", u32);
  const Expr* const x = Param("x", f32);
  const Expr* const p = Param("p", boolean);
  const Expr* const v = Param("v", vec3);
  const Expr* const w = Param("w", vec2);
  const Expr* const m = Param("m", mat2);
};

TEST_F(Expressions, FoldIntegersWithWrapping) {
  EXPECT_EQ(Text(Bin(b.I32(INT32_MAX), Op::kAdd, b.I32(1))), "i32(-2147483648)");
  EXPECT_EQ(Text(Bin(b.U32(0), Op::kSubtract, b.U32(1))), "0xffffffffu");
  EXPECT_EQ(Text(Bin(b.I32(-8), Op::kShiftRight, b.U32(1))), "-8i >> 1u");
  EXPECT_EQ(Bin(i, Op::kMultiply, b.I32(1)), i);
  EXPECT_EQ(Text(Bin(i, Op::kRemainder, b.I32(1))), "i % 1");
  EXPECT_EQ(Text(Bin(x, Op::kAdd, F(0))), "x + 0.0");
}

TEST_F(Expressions, NegateComparisonsUnlessNanForbids) {
  EXPECT_EQ(Text(b.Not(Less(i, j))), "i >= j");
  EXPECT_EQ(Text(b.Not(Bin(i, Op::kGreater, j))), "i <= j");
  EXPECT_EQ(Text(b.Not(Bin(x, Op::kEqual, x))), "!(x == x)");
  EXPECT_EQ(Text(b.Not(Less(x, F(1)))), "!(x < 1.0)");
  EXPECT_EQ(b.Not(b.Not(p)), p);
}

TEST_F(Expressions, FoldWhatCompositesLeaveBehind) {
  const auto part = [&](uint32_t index) { return b.Extract(v, index); };
  EXPECT_EQ(b.Construct(vec3, {part(0), part(1), part(2)}), v);
  EXPECT_EQ(Text(b.Construct(vec3, {part(2), part(0), x})), "vec3f(v.zx, x)");
  EXPECT_EQ(Text(b.Construct(vec3, {x, x, x})), "vec3f(x)");
  EXPECT_EQ(Text(b.Extract(b.Construct(vec3, {x, w}), 2)), "w.y");
  EXPECT_EQ(Text(Bin(v, Op::kMultiply, b.Splat(vec3, x))), "v * x");
  EXPECT_EQ(b.Construct(mat2, {b.Extract(m, 0), b.Extract(m, 1)}), m);
  EXPECT_EQ(Text(b.Construct(mat2, {b.Extract(m, 1), b.Extract(m, 0)})), "mat2x2f(m[1], m[0])");
  EXPECT_EQ(b.Convert(TypeKind::kI32, b.Convert(TypeKind::kU32, i)), i);
  EXPECT_EQ(Text(b.Convert(TypeKind::kF32, b.Convert(TypeKind::kI32, x))), "f32(i32(x))");
}

TEST_F(Expressions, AbsorbTransposes) {
  const Expr* n = Param("n", mat2);
  EXPECT_EQ(Text(Bin(b.Transpose(m), Op::kMultiply, w)), "w * m");
  EXPECT_EQ(Text(Bin(w, Op::kMultiply, b.Transpose(m))), "m * w");
  EXPECT_EQ(Text(Bin(b.Transpose(m), Op::kMultiply, b.Transpose(n))), "transpose(n * m)");
  const Expr* tall = Param("tall", types.Matrix(vec3, 2));
  EXPECT_EQ(Bin(tall, Op::kMultiply, w)->type, vec3);
  EXPECT_EQ(Bin(v, Op::kMultiply, tall)->type, vec2);
  EXPECT_EQ(Bin(tall, Op::kMultiply, b.Transpose(tall))->type->name, "mat3x3f");
}

TEST_F(Expressions, HideWhatWgslWouldRejectEarly) {
  EXPECT_EQ(Text(Bin(i, Op::kDivide, b.I32(0))), "i / runtime_i32(0)");
  EXPECT_EQ(Text(Bin(b.I32(INT32_MIN), Op::kDivide, b.I32(-1))),
            "i32(-2147483648) / runtime_i32(-1)");
  EXPECT_EQ(Text(Bin(i, Op::kShiftLeft, b.U32(32))), "i << runtime_u32(32u)");
  EXPECT_EQ(Text(Bin(F(1), Op::kDivide, F(0))), "1.0 / runtime_f32(0.0)");
  EXPECT_EQ(Text(Bin(F(1e30F), Op::kMultiply, F(1e30F))), "1e+30 * runtime_f32(1e+30)");
  EXPECT_EQ(Text(Bin(i, Op::kRemainder, Global(SymbolKind::kOverride, "o"))), "i % runtime_i32(o)");
  EXPECT_EQ(Text(b.Builtin(fn::kSqrt, f32, {F(-1)})), "sqrt(runtime_f32(-1.0))");
  EXPECT_EQ(Text(b.Builtin(fn::kClamp, f32, {x, F(1), F(0)})), "clamp(x, 1.0, runtime_f32(0.0))");
  EXPECT_EQ(Text(b.Builtin(fn::kExtractBits, u32, {u, b.U32(30), b.U32(3)})),
            "extractBits(u, 30u, runtime_u32(3u))");
  EXPECT_EQ(Text(b.Extract(v, 3)), "v[runtime_u32(3u)]");
  EXPECT_EQ(Text(F(std::numeric_limits<float>::infinity())),
            "bitcast<f32>(runtime_u32(0x7f800000u))");
}

TEST_F(Expressions, HideNothingThatIsSafe) {
  EXPECT_EQ(Text(Bin(i, Op::kDivide, b.I32(-1))), "i / -1");
  EXPECT_EQ(Text(Bin(i, Op::kShiftLeft, b.U32(31))), "i << 31u");
  EXPECT_EQ(Text(Bin(x, Op::kDivide, F(0))), "x / 0.0");
  EXPECT_EQ(Text(b.Builtin(fn::kClamp, f32, {x, F(0), F(1)})), "clamp(x, 0.0, 1.0)");
}

TEST_F(Expressions, KeepTheLaneOfABroadcastConstant) {
  EXPECT_EQ(Text(b.Builtin(fn::kQuadBroadcast, i32, {b.I32(7), b.U32(1)})),
            "quadBroadcast(runtime_i32(7), 1u)");
}

TEST_F(Expressions, HaveTheParenthesesThatTheGrammarNeeds) {
  const Expr* sum = Bin(i, Op::kAdd, j);
  const Expr* mask = Bin(i, Op::kAnd, j);
  const Expr* shift = Bin(i, Op::kShiftRight, u);
  const Expr* pointee = b.Dereference(Param("q", types.Pointer(vec2)));
  const std::pair<const Expr*, std::string_view> kCases[] = {
      {Bin(sum, Op::kSubtract, sum), "i + j - (i + j)"},
      {Bin(sum, Op::kMultiply, j), "(i + j) * j"},
      {Bin(i, Op::kAdd, Bin(i, Op::kMultiply, j)), "i + i * j"},
      {Bin(mask, Op::kAnd, j), "i & j & j"},
      {Bin(mask, Op::kOr, sum), "(i & j) | (i + j)"},
      {Bin(sum, Op::kShiftLeft, u), "(i + j) << u"},
      {Less(i, shift), "i < (i >> u)"},
      {Bin(mask, Op::kEqual, sum), "(i & j) == i + j"},
      {Bin(Less(i, j), Op::kEqual, p), "(i < j) == p"},
      {b.Or(b.And(p, Less(i, j)), p), "(p && i < j) || p"},
      {b.Unary(Op::kNegate, b.Unary(Op::kComplement, i)), "-(~i)"},
      {Bin(i, Op::kSubtract, b.I32(-1)), "i - -1"},
      {b.Extract(pointee, 1), "(*q).y"},
      {b.Select(Less(i, j), Bin(i, Op::kGreater, j), p), "select((i < j), i > j, p)"}};
  for (const auto& [expr, text] : kCases) EXPECT_EQ(Text(expr), text);
}

TEST_F(Expressions, GiveLiteralsTheirTypes) {
  EXPECT_EQ(Text(F(-0.0F)), "bitcast<f32>(runtime_u32(0x80000000u))");  // Drivers drop its sign.
  EXPECT_EQ(Text(F(0.1F)), "0.1");
  EXPECT_EQ(Text(b.Float(types.Scalar(TypeKind::kF16), 0.333251953125F)), "0.333251953125h");
  EXPECT_EQ(Text(Bin(b.I32(1), Op::kShiftLeft, u)), "1i << u");
  EXPECT_EQ(Text(Bin(F(1), Op::kDivide, F(3))), "1.0f / 3.0");
  EXPECT_EQ(Text(b.Integer(types.Vector(TypeKind::kU32, 2), 7)), "vec2u(7)");
  EXPECT_EQ(Text(b.U32(1000000)), "1000000u");
}

TEST_F(Expressions, PrintFloatsThatReadBackThroughADouble) {
  std::mt19937 random(1);
  std::vector<uint32_t> samples = {1, 0x00800000, 0x15ae43fd, 0x7f7fffff, 0xff7fffff};
  while (samples.size() < 5000) samples.push_back(static_cast<uint32_t>(random()));
  for (const uint32_t bits : samples) {
    if (!std::isfinite(std::bit_cast<float>(bits))) continue;
    const std::string text = Text(b.Literal(f32, bits));
    const double read = std::strtod(text.c_str(), nullptr);
    ASSERT_LE(std::abs(read), std::numeric_limits<float>::max()) << text;
    ASSERT_EQ(std::bit_cast<uint32_t>(static_cast<float>(read)), bits) << text;
  }
}

using Writing = WgslTest;

TEST_F(Writing, PrintsOnlyWhatIsUsed) {
  Global(SymbolKind::kPrivate, "unused", types.Struct("Unused", {{{"a", f32}}}));
  const Expr* data = Global(SymbolKind::kStorage, "data", types.Struct("Data", {{{"n", i32, 8}}}));
  data->symbol->binding = 3;
  Begin("main").stage = Stage::kCompute;
  function->workgroup_size = {b.U32(8), b.U32(1), b.U32(1)};
  Body({Set(b.Extract(data, 0), b.Runtime(b.I32(2)))});
  EXPECT_EQ(Text(), R"(struct Data {
  @size(8) n: i32,
}

@group(0) @binding(3) var<storage, read_write> data: Data;

fn runtime_i32(value: i32) -> i32 {
  return value;
}

@compute @workgroup_size(8)
fn main() {
  data.n = runtime_i32(2);
}
)");
  EXPECT_FALSE(Writer(module, 100).Write().has_value());
}

TEST_F(Writing, ShortensStatements) {
  const Expr* g = Global(SymbolKind::kPrivate, "g");
  const Expr* p = Param("p", boolean);
  Body({Set(g, Add(g, 1)), Set(g, Add(g, 2)), Set(g, b.Binary(Op::kSubtract, b.I32(2), g)),
        If(p, {Use(g)}, {If(b.Not(p), {Return()})})});
  EXPECT_EQ(BodyText(), "g++; g += 2; g = 2 - g; if p { use(g); } else if !p { return; }");
}

TEST_F(Writing, NeverShadows) {
  const Expr* outer = Global(SymbolKind::kPrivate, "a");
  const Expr* inner = Var("a");
  Body({Set(inner, outer), Use(inner)});
  EXPECT_EQ(BodyText(), "let a_1 = a; use(a_1);");
}

}  // namespace
}  // namespace spv2wgsl::wgsl
