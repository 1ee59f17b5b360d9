// The OpenCL.std extended instruction set, as far as the lowering of Kernel modules leaves it: the
// functions of f32 that must keep OpenCL's accuracy. They are in wgsl/library/opencl_*.wgsl.
#include <string_view>

#include "emit/instructions.h"
#include "emit/place.h"
#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::emit {
namespace {

using enum OpenCLLIB::Entrypoints;

enum class Form : uint8_t {
  kFloats,
  kTakesInteger,  // As its last operand.
  kGivesInteger,  // As its second result, if it has two.
  kGeometric,     // It takes a vec4f, where the others take one component at a time.
};

struct Row {
  uint32_t op;
  std::string_view function;
  uint32_t arity = 1;
  Form form = Form::kFloats;
  std::string_view second = {};  // Gives what is stored through one more operand.
};

constexpr Row kRows[] = {
    {Acos, "cl_acos"},
    {Acosh, "cl_acosh"},
    {Acospi, "cl_acospi"},
    {Asin, "cl_asin"},
    {Asinh, "cl_asinh"},
    {Asinpi, "cl_asinpi"},
    {Atan, "cl_atan"},
    {Atan2, "cl_atan2", 2},
    {Atan2pi, "cl_atan2pi", 2},
    {Atanh, "cl_atanh"},
    {Atanpi, "cl_atanpi"},
    {Cbrt, "cl_cbrt"},
    {Ceil, "cl_ceil"},
    {Copysign, "cl_copysign", 2},
    {Cos, "cl_cos"},
    {Cosh, "cl_cosh"},
    {Cospi, "cl_cospi"},
    {Erf, "cl_erf"},
    {Erfc, "cl_erfc"},
    {Exp, "cl_exp"},
    {Exp10, "cl_exp10"},
    {Exp2, "cl_exp2"},
    {Expm1, "cl_expm1"},
    {FClamp, "cl_clamp", 3},
    {Fdim, "cl_fdim", 2},
    {Floor, "cl_floor"},
    {Fma, "cl_fma", 3},
    {Fmax, "cl_fmax", 2},
    {Fmin, "cl_fmin", 2},
    {Fmod, "cl_fmod", 2},
    {Fract, "cl_fract", 1, Form::kFloats, "cl_floor"},
    {Frexp, "cl_frexp", 1, Form::kGivesInteger, "cl_frexp_exponent"},
    {Hypot, "cl_hypot", 2},
    {Ilogb, "cl_ilogb", 1, Form::kGivesInteger},
    {Ldexp, "cl_ldexp", 2, Form::kTakesInteger},
    {Length, "cl_length", 1, Form::kGeometric},
    {Lgamma, "cl_lgamma"},
    {Lgamma_r, "cl_lgamma", 1, Form::kGivesInteger, "cl_gamma_sign"},
    {Log, "cl_log"},
    {Log10, "cl_log10"},
    {Log1p, "cl_log1p"},
    {Log2, "cl_log2"},
    {Logb, "cl_logb"},
    {Maxmag, "cl_maxmag", 2},
    {Minmag, "cl_minmag", 2},
    {Modf, "cl_modf", 1, Form::kFloats, "cl_trunc"},
    {Nextafter, "cl_nextafter", 2},
    {Normalize, "cl_normalize", 1, Form::kGeometric},
    {Pow, "cl_pow", 2},
    {Pown, "cl_pown", 2, Form::kTakesInteger},
    {Powr, "cl_powr", 2},
    {Remainder, "cl_remainder", 2},
    {Remquo, "cl_remainder", 2, Form::kGivesInteger, "cl_remquo_quotient"},
    {Rint, "cl_rint"},
    {Rootn, "cl_rootn", 2, Form::kTakesInteger},
    {Round, "cl_round"},
    {Rsqrt, "cl_rsqrt"},
    {Sign, "cl_sign"},
    {Sin, "cl_sin"},
    {Sinh, "cl_sinh"},
    {Sinpi, "cl_sinpi"},
    {Sqrt, "cl_sqrt"},
    {Step, "cl_step", 2},
    {Tan, "cl_tan"},
    {Tanh, "cl_tanh"},
    {Tanpi, "cl_tanpi"},
    {Tgamma, "cl_tgamma"},
    {Trunc, "cl_trunc"},
};

// The checks of operands know nothing of this set, and any shader can import it.
bool Fits(Body& body, const Instruction& inst, const Row& row) {
  const auto call = As<spirv::ExtInst>(inst);
  if (call.operands.size() != row.arity + (row.second.empty() ? 0 : 1)) return false;
  const uint32_t count = body.NumericOfValue(call.operands[0]).count;
  const auto is = [](Numeric type, bool integer, uint32_t components) {
    return (integer ? type.IsInteger() : type.IsFloat()) && type.bits == 32 &&
           type.count == components;
  };
  const bool has_second = !row.second.empty();
  const bool gives_integer = row.form == Form::kGivesInteger;
  bool fits =

      is(body.NumericOfType(inst.type), gives_integer && !has_second, row.op == Length ? 1 : count);
  for (uint32_t i = 0; i < row.arity; ++i) {
    fits &=
        is(body.NumericOfValue(call.operands[i]), row.form == Form::kTakesInteger && i == 1, count);
  }
  if (!fits || !has_second) return fits;
  const Instruction& target = body.module[call.operands[row.arity]];
  return target.op == spv::Op::OpVariable &&
         As<spirv::Variable>(target).storage == spv::StorageClass::Function &&
         is(body.NumericOfType(spirv::PointeeOf(body.module, target.id)), gives_integer, count);
}

const Expr* CallGeometric(Body& body, const Instruction& inst, const Row& row) {
  const auto call = As<spirv::ExtInst>(inst);
  wgsl::Builder& builder = body.builder;
  const Type* four = body.types.Vector(TypeKind::kF32, 4);
  const uint32_t count = body.NumericOfValue(call.operands[0]).count;
  ExprList parts;
  for (uint32_t i = 0; i < 4; ++i) {
    parts.push_back(i < count ? builder.Extract(body.Get(call.operands[0]), i)
                              : builder.Zero(body.types.F32()));
  }
  const Expr* result =
      builder.CallHelper(row.function, nullptr, row.op == Length ? body.types.F32() : four,
                         {builder.Construct(four, parts)});
  return row.op == Length ? result : builder.Slice(body.Let(result), 0, count);
}

const Expr* CallForEach(Body& body, const Instruction& inst, const Row& row,
                        std::string_view function, Id type) {
  const auto call = As<spirv::ExtInst>(inst);
  wgsl::Builder& builder = body.builder;
  ExprList operands;
  for (const Id id : call.operands.first(row.arity)) {
    operands.push_back(
        body.Let(body.NumericOfValue(id).IsInteger() ? body.Integer(id, true) : body.Get(id)));
  }
  const Numeric result = body.NumericOfType(type);
  return body.Componentwise(type, [&](uint32_t i) {
    ExprList args;
    for (const Expr* operand : operands) args.push_back(builder.Extract(operand, i));
    if (result.IsFloat()) return builder.CallHelper(function, nullptr, body.types.F32(), args);
    return builder.Convert(body.TypeOf(type)->Scalar()->kind,
                           builder.CallHelper(function, nullptr, body.types.I32(), args));
  });
}

}  // namespace

void EmitOpenCl(Body& body, const Instruction& inst) {
  const auto call = As<spirv::ExtInst>(inst);
  const Row* row = FindRow(kRows, call.number);
  if (row == nullptr || !Fits(body, inst, *row)) {
    return body.env.Unsupported(Cat("this use of instruction ", call.number, " of OpenCL.std"),
                                "use GLSL.std.450 in a shader");
  }
  if (row->form == Form::kGeometric) return body.Define(inst, CallGeometric(body, inst, *row));
  body.Define(inst, CallForEach(body, inst, *row, row->function, inst.type));
  if (row->second.empty()) return;
  const Id target = call.operands[row->arity];
  const Expr* second =
      body.Let(CallForEach(body, inst, *row, row->second, spirv::PointeeOf(body.module, target)));
  Store(body, Locate(body, body.PointerOf(target)), second);
}

}  // namespace spv2wgsl::emit
