// The GLSL.std.450 extended instruction set.
#include "emit/instructions.h"
#include "emit/integer_widths.h"
#include "emit/interpolation.h"
#include "emit/place.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::emit {
namespace {

enum class Form : uint8_t {
  kBuiltin,
  kSigned,
  kUnsigned,
  kHelper,
  kVectorsOnly,  // WGSL's takes no scalars, which go to `helper`.
};

struct Row {
  uint32_t op;
  const wgsl::Builtin* builtin;
  Form form = Form::kBuiltin;
  const char* helper = nullptr;
};

constexpr Row kRows[] = {
    {GLSLstd450Normalize, &fn::kNormalize, Form::kVectorsOnly},
    {GLSLstd450FMax, &fn::kMax},
    {GLSLstd450FMin, &fn::kMin},
    {GLSLstd450FClamp, &fn::kClamp},
    {GLSLstd450FMix, &fn::kMix},
    {GLSLstd450Pow, &fn::kPow},
    {GLSLstd450Round, &fn::kRound},
    {GLSLstd450RoundEven, &fn::kRound},
    {GLSLstd450Trunc, &fn::kTrunc},
    {GLSLstd450FAbs, &fn::kAbs},
    {GLSLstd450FSign, &fn::kSign},
    {GLSLstd450Floor, &fn::kFloor},
    {GLSLstd450Ceil, &fn::kCeil},
    {GLSLstd450Fract, &fn::kFract},
    {GLSLstd450Radians, &fn::kRadians},
    {GLSLstd450Degrees, &fn::kDegrees},
    {GLSLstd450Sin, &fn::kSin},
    {GLSLstd450Cos, &fn::kCos},
    {GLSLstd450Tan, &fn::kTan},
    {GLSLstd450Asin, &fn::kAsin},
    {GLSLstd450Acos, &fn::kAcos},
    {GLSLstd450Atan, &fn::kAtan},
    {GLSLstd450Sinh, &fn::kSinh},
    {GLSLstd450Cosh, &fn::kCosh},
    {GLSLstd450Tanh, &fn::kTanh},
    {GLSLstd450Asinh, &fn::kAsinh},
    {GLSLstd450Acosh, &fn::kAcosh},
    {GLSLstd450Atanh, &fn::kAtanh},
    {GLSLstd450Atan2, &fn::kAtan2},
    {GLSLstd450Exp, &fn::kExp},
    {GLSLstd450Log, &fn::kLog},
    {GLSLstd450Exp2, &fn::kExp2},
    {GLSLstd450Log2, &fn::kLog2},
    {GLSLstd450Sqrt, &fn::kSqrt},
    {GLSLstd450InverseSqrt, &fn::kInverseSqrt},
    {GLSLstd450Determinant, &fn::kDeterminant},
    {GLSLstd450Step, &fn::kStep},
    {GLSLstd450SmoothStep, &fn::kSmoothstep},
    {GLSLstd450Fma, &fn::kFma},
    {GLSLstd450Length, &fn::kLength},
    {GLSLstd450Distance, &fn::kDistance},
    {GLSLstd450Cross, &fn::kCross},
    {GLSLstd450FaceForward, &fn::kFaceForward, Form::kVectorsOnly, "face_forward"},
    {GLSLstd450Reflect, &fn::kReflect, Form::kVectorsOnly, "scalar_reflect"},
    {GLSLstd450Refract, &fn::kRefract, Form::kVectorsOnly, "scalar_refract"},
    {GLSLstd450NMin, nullptr, Form::kHelper, "nmin"},
    {GLSLstd450NMax, nullptr, Form::kHelper, "nmax"},
    {GLSLstd450NClamp, nullptr, Form::kHelper, "nclamp"},
    {GLSLstd450SAbs, &fn::kAbs, Form::kSigned},
    {GLSLstd450SSign, &fn::kSign, Form::kSigned},
    {GLSLstd450SMin, &fn::kMin, Form::kSigned},
    {GLSLstd450SMax, &fn::kMax, Form::kSigned},
    {GLSLstd450SClamp, &fn::kClamp, Form::kSigned},
    {GLSLstd450FindSMsb, &fn::kFirstLeadingBit, Form::kSigned},
    {GLSLstd450UMin, &fn::kMin, Form::kUnsigned},
    {GLSLstd450UMax, &fn::kMax, Form::kUnsigned},
    {GLSLstd450UClamp, &fn::kClamp, Form::kUnsigned},
    {GLSLstd450FindUMsb, &fn::kFirstLeadingBit, Form::kUnsigned},
    {GLSLstd450FindILsb, &fn::kFirstTrailingBit, Form::kUnsigned},
    {GLSLstd450PackSnorm4x8, &fn::kPack4x8snorm},
    {GLSLstd450PackUnorm4x8, &fn::kPack4x8unorm},
    {GLSLstd450PackSnorm2x16, &fn::kPack2x16snorm},
    {GLSLstd450PackUnorm2x16, &fn::kPack2x16unorm},
    {GLSLstd450PackHalf2x16, &fn::kPack2x16float},
    {GLSLstd450UnpackSnorm4x8, &fn::kUnpack4x8snorm, Form::kUnsigned},
    {GLSLstd450UnpackUnorm4x8, &fn::kUnpack4x8unorm, Form::kUnsigned},
    {GLSLstd450UnpackSnorm2x16, &fn::kUnpack2x16snorm, Form::kUnsigned},
    {GLSLstd450UnpackUnorm2x16, &fn::kUnpack2x16unorm, Form::kUnsigned},
    {GLSLstd450UnpackHalf2x16, &fn::kUnpack2x16float, Form::kUnsigned},
};

const Expr* FromRow(Body& body, const Instruction& inst, const Row& row) {
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  const bool takes_integers = row.form == Form::kSigned || row.form == Form::kUnsigned;
  ExprList args;
  for (const Id id : As<spirv::ExtInst>(inst).operands)
    args.push_back(takes_integers ? body.Integer(id, row.form == Form::kSigned) : body.Get(id));
  if (type->IsInteger())
    type = body.types.Like(type, row.form == Form::kSigned ? TypeKind::kI32 : TypeKind::kU32);
  if (row.op == GLSLstd450Refract && !args.empty())
    args.back() = builder.Convert(type->Scalar()->kind, args.back());
  if (row.op == GLSLstd450FMix && !args.empty()) args.back() = wgsl::Unsplat(args.back());
  if (row.form == Form::kHelper) return builder.CallHelper(row.helper, type, type, args);
  if (row.form != Form::kVectorsOnly || !type->IsScalar())
    return builder.Builtin(*row.builtin, type, args);
  return row.helper != nullptr ? builder.CallHelper(row.helper, type, type, args)
                               : builder.Builtin(fn::kSign, type, args);
}

// Modf and Frexp, whose second result is stored or is part of a structure.
const Expr* Split(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto call = As<spirv::ExtInst>(inst);
  const bool is_modf = call.number == GLSLstd450Modf || call.number == GLSLstd450ModfStruct;
  const bool is_struct =
      call.number == GLSLstd450ModfStruct || call.number == GLSLstd450FrexpStruct;
  const Expr* x = body.Get(call.operands[0]);
  const Type* parts = body.types.BuiltinResult(
      {"fract", x->type},
      {is_modf ? "whole" : "exp", is_modf ? x->type : body.types.Like(x->type, TypeKind::kI32)});
  const Expr* both = body.Let(builder.Builtin(is_modf ? fn::kModf : fn::kFrexp, parts, {x}));
  const Id second_type = is_struct ? PartType(body.module, inst.type, 1)
                                   : spirv::PointeeOf(body.module, call.operands[1]);
  const Expr* second =
      body.Let(Fit(builder, builder.Extract(both, 1), body.NumericOfType(second_type)));
  if (is_struct)
    return builder.Construct(body.TypeOf(inst.type), {builder.Extract(both, 0), second});
  Store(body, Locate(body, body.PointerOf(call.operands[1])), second);
  return builder.Extract(both, 0);
}

}  // namespace

void EmitGlsl(Body& body, const Instruction& inst) {
  const auto call = As<spirv::ExtInst>(inst);
  if (call.operands.empty())
    return body.env.Invalid("an instruction of GLSL.std.450 has no operand");
  if (const Row* row = FindRow(kRows, call.number))
    return body.DefineInteger(inst, FromRow(body, inst, *row));
  const Type* type = body.TypeOf(inst.type);
  switch (call.number) {
    case GLSLstd450MatrixInverse: {
      constexpr std::string_view kHelpers[] = {"inverse2", "inverse3", "inverse4"};
      return body.Define(
          inst, body.builder.CallHelper(kHelpers[std::clamp(type->count, 2U, 4U) - 2], type, type,
                                        {body.Get(call.operands[0])}));
    }
    case GLSLstd450Ldexp:
      return body.Define(inst, body.builder.Builtin(fn::kLdexp, type,
                                                    {body.Get(call.operands[0]),
                                                     body.Integer(call.operands[1], true)}));
    case GLSLstd450Modf:
    case GLSLstd450ModfStruct:
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct:
      return body.Define(inst, Split(body, inst));
    case GLSLstd450InterpolateAtCentroid:
    case GLSLstd450InterpolateAtSample:
    case GLSLstd450InterpolateAtOffset:
      return body.Define(inst, Interpolate(body, inst));
    default:
      body.Get(call.operands[0]);  // The others are about doubles, which the types report.
      if (!body.env.diagnostics.failed())
        body.env.Invalid(Cat("GLSL.std.450 has no instruction ", call.number));
  }
}

}  // namespace spv2wgsl::emit
