#include "emit/fragment.h"

#include "emit/instructions.h"

namespace spv2wgsl::emit {

const Expr* Derivative(Body& body, const char* name, const Expr* value) {
  wgsl::Builder& builder = body.builder;
  builder.module().uses_derivatives = true;
  const Expr* wide = builder.Convert(TypeKind::kF32, value);
  return builder.Convert(value->type->Scalar()->kind,
                         builder.Builtin(name, wide->type, {wide}, wgsl::kConvergent));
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
    constexpr const char* kNames[] = {"dpdx",       "dpdy",       "fwidth",
                                      "dpdxFine",   "dpdyFine",   "fwidthFine",
                                      "dpdxCoarse", "dpdyCoarse", "fwidthCoarse"};
    body.Define(
        inst,
        Derivative(body, kNames[static_cast<int>(inst.op) - static_cast<int>(spv::Op::OpDPdx)],
                   body.Get(inst[0])));
  }
}

}  // namespace spv2wgsl::emit
