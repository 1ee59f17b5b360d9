#include "emit/fragment.h"

#include "emit/instructions.h"

namespace spv2wgsl::emit {

namespace {

struct Row {
  spv::Op op;
  const wgsl::Builtin* builtin;
};

constexpr Row kDerivatives[] = {
    {spv::Op::OpDPdx, &fn::kDpdx},
    {spv::Op::OpDPdy, &fn::kDpdy},
    {spv::Op::OpFwidth, &fn::kFwidth},
    {spv::Op::OpDPdxFine, &fn::kDpdxFine},
    {spv::Op::OpDPdyFine, &fn::kDpdyFine},
    {spv::Op::OpFwidthFine, &fn::kFwidthFine},
    {spv::Op::OpDPdxCoarse, &fn::kDpdxCoarse},
    {spv::Op::OpDPdyCoarse, &fn::kDpdyCoarse},
    {spv::Op::OpFwidthCoarse, &fn::kFwidthCoarse},
};

}  // namespace

const Expr* Derivative(Body& body, const wgsl::Builtin& derivative, const Expr* value) {
  wgsl::Builder& builder = body.builder;
  const Expr* wide = builder.Convert(TypeKind::kF32, value);
  return builder.Convert(value->type->Scalar()->kind,
                         builder.Builtin(derivative, wide->type, {wide}));
}

void EmitFragment(Body& body, const Instruction& inst) {
  if (inst.op == spv::Op::OpDemoteToHelperInvocation) {
    body.Add(wgsl::StmtKind::kDiscard);
    const interface::Usage& usage = body.context.usage;
    if (usage.helper_query() != nullptr || !usage.atomics().empty())
      body.Assign(body.ImplicitValue(Implicit::kDemoted), body.builder.Bool(true));
  } else if (inst.op == spv::Op::OpIsHelperInvocationEXT) {
    body.Define(inst, body.ImplicitValue(Implicit::kDemoted));
  } else {
    body.Define(inst, Derivative(body, *FindRow(kDerivatives, inst.op)->builtin,
                                 body.Get(As<spirv::Unary>(inst).operand)));
  }
}

}  // namespace spv2wgsl::emit
