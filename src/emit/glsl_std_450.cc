// The GLSL.std.450 extended instruction set.
#include "emit/instructions.h"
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
  const char* name;
  Form form = Form::kBuiltin;
  const char* helper = nullptr;
};

constexpr Row kRows[] = {
    {GLSLstd450Normalize, "normalize", Form::kVectorsOnly},
    {GLSLstd450FMax, "max"},
    {GLSLstd450FMin, "min"},
    {GLSLstd450FClamp, "clamp"},
    {GLSLstd450FMix, "mix"},
    {GLSLstd450Pow, "pow"},
    {GLSLstd450Round, "round"},
    {GLSLstd450RoundEven, "round"},
    {GLSLstd450Trunc, "trunc"},
    {GLSLstd450FAbs, "abs"},
    {GLSLstd450FSign, "sign"},
    {GLSLstd450Floor, "floor"},
    {GLSLstd450Ceil, "ceil"},
    {GLSLstd450Fract, "fract"},
    {GLSLstd450Radians, "radians"},
    {GLSLstd450Degrees, "degrees"},
    {GLSLstd450Sin, "sin"},
    {GLSLstd450Cos, "cos"},
    {GLSLstd450Tan, "tan"},
    {GLSLstd450Asin, "asin"},
    {GLSLstd450Acos, "acos"},
    {GLSLstd450Atan, "atan"},
    {GLSLstd450Sinh, "sinh"},
    {GLSLstd450Cosh, "cosh"},
    {GLSLstd450Tanh, "tanh"},
    {GLSLstd450Asinh, "asinh"},
    {GLSLstd450Acosh, "acosh"},
    {GLSLstd450Atanh, "atanh"},
    {GLSLstd450Atan2, "atan2"},
    {GLSLstd450Exp, "exp"},
    {GLSLstd450Log, "log"},
    {GLSLstd450Exp2, "exp2"},
    {GLSLstd450Log2, "log2"},
    {GLSLstd450Sqrt, "sqrt"},
    {GLSLstd450InverseSqrt, "inverseSqrt"},
    {GLSLstd450Determinant, "determinant"},
    {GLSLstd450Step, "step"},
    {GLSLstd450SmoothStep, "smoothstep"},
    {GLSLstd450Fma, "fma"},
    {GLSLstd450Length, "length"},
    {GLSLstd450Distance, "distance"},
    {GLSLstd450Cross, "cross"},
    {GLSLstd450FaceForward, "faceForward", Form::kVectorsOnly, "face_forward"},
    {GLSLstd450Reflect, "reflect", Form::kVectorsOnly, "scalar_reflect"},
    {GLSLstd450Refract, "refract", Form::kVectorsOnly, "scalar_refract"},
    {GLSLstd450NMin, "nmin", Form::kHelper},
    {GLSLstd450NMax, "nmax", Form::kHelper},
    {GLSLstd450NClamp, "nclamp", Form::kHelper},
    {GLSLstd450SAbs, "abs", Form::kSigned},
    {GLSLstd450SSign, "sign", Form::kSigned},
    {GLSLstd450SMin, "min", Form::kSigned},
    {GLSLstd450SMax, "max", Form::kSigned},
    {GLSLstd450SClamp, "clamp", Form::kSigned},
    {GLSLstd450FindSMsb, "firstLeadingBit", Form::kSigned},
    {GLSLstd450UMin, "min", Form::kUnsigned},
    {GLSLstd450UMax, "max", Form::kUnsigned},
    {GLSLstd450UClamp, "clamp", Form::kUnsigned},
    {GLSLstd450FindUMsb, "firstLeadingBit", Form::kUnsigned},
    {GLSLstd450FindILsb, "firstTrailingBit", Form::kUnsigned},
    {GLSLstd450PackSnorm4x8, "pack4x8snorm"},
    {GLSLstd450PackUnorm4x8, "pack4x8unorm"},
    {GLSLstd450PackSnorm2x16, "pack2x16snorm"},
    {GLSLstd450PackUnorm2x16, "pack2x16unorm"},
    {GLSLstd450PackHalf2x16, "pack2x16float"},
    {GLSLstd450UnpackSnorm4x8, "unpack4x8snorm", Form::kUnsigned},
    {GLSLstd450UnpackUnorm4x8, "unpack4x8unorm", Form::kUnsigned},
    {GLSLstd450UnpackSnorm2x16, "unpack2x16snorm", Form::kUnsigned},
    {GLSLstd450UnpackUnorm2x16, "unpack2x16unorm", Form::kUnsigned},
    {GLSLstd450UnpackHalf2x16, "unpack2x16float", Form::kUnsigned},
};

const Expr* FromRow(Body& body, const Instruction& inst, const Row& row) {
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  const bool takes_integers = row.form == Form::kSigned || row.form == Form::kUnsigned;
  ExprList args;
  for (const Id id : inst.From(2))
    args.push_back(takes_integers ? body.Integer(id, row.form == Form::kSigned) : body.Get(id));
  if (type->IsInteger())
    type = body.types.Like(type, row.form == Form::kSigned ? TypeKind::kI32 : TypeKind::kU32);
  if (row.op == GLSLstd450Refract && !args.empty())
    args.back() = builder.Convert(type->Scalar()->kind, args.back());
  if (row.op == GLSLstd450FMix && !args.empty()) args.back() = wgsl::Unsplat(args.back());
  if (row.form == Form::kHelper) return builder.CallHelper(row.name, type, type, args);
  if (row.form != Form::kVectorsOnly || !type->IsScalar())
    return builder.Builtin(row.name, type, args);
  return row.helper != nullptr ? builder.CallHelper(row.helper, type, type, args)
                               : builder.Builtin("sign", type, args);
}

// Modf and Frexp, whose second result is stored or is part of a structure.
const Expr* Split(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const bool is_modf = inst[1] == GLSLstd450Modf || inst[1] == GLSLstd450ModfStruct;
  const bool is_struct = inst[1] == GLSLstd450ModfStruct || inst[1] == GLSLstd450FrexpStruct;
  const Expr* x = body.Get(inst[2]);
  const Type* parts = body.types.BuiltinResult(
      {"fract", x->type},
      {is_modf ? "whole" : "exp", is_modf ? x->type : body.types.Like(x->type, TypeKind::kI32)});
  const Expr* both = body.Let(builder.Builtin(is_modf ? "modf" : "frexp", parts, {x}));
  const Id second_type =
      is_struct ? body.module[inst.type][1] : interface::PointeeOf(body.module, inst[3]);
  const Expr* second =
      body.Let(body.Fit(builder.Extract(both, 1), body.NumericOfType(second_type)));
  if (is_struct)
    return builder.Construct(body.TypeOf(inst.type), {builder.Extract(both, 0), second});
  Store(body, Locate(body, body.PointerOf(inst[3])), second);
  return builder.Extract(both, 0);
}

const Expr* ExponentOf(Body& body, Id id) {
  const Numeric type = body.NumericOfValue(id);
  if (!type.IsWide()) return body.Integer(id, true);
  ExprList parts;
  for (uint32_t i = 0; i < type.count; ++i)
    parts.push_back(body.builder.CallHelper("i64_exponent", nullptr, body.types.I32(),
                                            {body.Component(id, i)}));
  return body.builder.Construct(body.types.Vector(TypeKind::kI32, type.count), parts);
}

}  // namespace

void EmitExtended(Body& body, const Instruction& inst) {
  const std::string_view set = body.module[inst[0]].String(0);
  if (set == "OpenCL.std") return EmitOpenCl(body, inst);
  if (set != "GLSL.std.450") {
    return body.env.Unsupported(Cat("the extended instruction set '", set, "'"),
                                "compile the shader without that extension");
  }
  if (body.NumericOfValue(inst[2]).IsWide() && EmitWide(body, inst)) return;
  if (const Row* row = FindRow(kRows, inst[1]))
    return body.DefineInteger(inst, FromRow(body, inst, *row));
  const Type* type = body.TypeOf(inst.type);
  switch (inst[1]) {
    case GLSLstd450MatrixInverse: {
      constexpr std::string_view kHelpers[] = {"inverse2", "inverse3", "inverse4"};
      return body.Define(
          inst, body.builder.CallHelper(kHelpers[std::clamp(type->count, 2U, 4U) - 2], type, type,
                                        {body.Get(inst[2])}));
    }
    case GLSLstd450Ldexp:
      return body.Define(inst, body.builder.Builtin(
                                   "ldexp", type, {body.Get(inst[2]), ExponentOf(body, inst[3])}));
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
      body.Get(inst[2]);  // The others are about doubles, which the types report.
      if (!body.env.diagnostics.failed())
        body.env.Invalid(Cat("GLSL.std.450 has no instruction ", inst[1]));
  }
}

}  // namespace spv2wgsl::emit
