#include "emit/instructions.h"

#include <algorithm>
#include <array>

#include "emit/descriptors.h"
#include "emit/exact_floats.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using Emit = void (*)(Body&, const Instruction&);

void Ignore(Body& /*body*/, const Instruction& /*inst*/) {}

struct Family {
  Op first;
  Op last;
  Emit emit;
  bool reaches_resources = false;
};

constexpr Family kFamilies[] = {
    {Op::OpNop, Op::OpNop, Ignore},
    {Op::OpUndef, Op::OpUndef, EmitComposite},
    {Op::OpExtInst, Op::OpExtInst, EmitExtended, true},
    {Op::OpFunctionCall, Op::OpFunctionCall, EmitCall},
    {Op::OpVariable, Op::OpVariable, EmitMemory},
    {Op::OpLoad, Op::OpCopyMemory, EmitMemory, true},
    {Op::OpAccessChain, Op::OpPtrAccessChain, EmitMemory},
    {Op::OpArrayLength, Op::OpArrayLength, EmitMemory, true},
    {Op::OpVectorExtractDynamic, Op::OpTranspose, EmitComposite},
    {Op::OpSampledImage, Op::OpSampledImage, EmitImageAccess},
    {Op::OpImageSampleImplicitLod, Op::OpImageSampleProjDrefExplicitLod, EmitImageSample, true},
    {Op::OpImageFetch, Op::OpImageFetch, EmitImageAccess, true},
    {Op::OpImageGather, Op::OpImageDrefGather, EmitImageSample, true},
    {Op::OpImageRead, Op::OpImageWrite, EmitImageAccess, true},
    {Op::OpImage, Op::OpImage, EmitImageAccess},
    {Op::OpImageQuerySizeLod, Op::OpImageQuerySize, EmitImageAccess, true},
    {Op::OpImageQueryLod, Op::OpImageQueryLod, EmitImageSample, true},
    {Op::OpImageQueryLevels, Op::OpImageQuerySamples, EmitImageAccess, true},
    {Op::OpConvertFToU, Op::OpQuantizeToF16, EmitConversion},
    {Op::OpBitcast, Op::OpBitcast, EmitConversion},
    {Op::OpSNegate, Op::OpIsInf, EmitArithmetic},
    {Op::OpLogicalEqual, Op::OpLogicalNot, EmitArithmetic},
    {Op::OpSelect, Op::OpSelect, EmitComposite},
    {Op::OpIEqual, Op::OpBitCount, EmitArithmetic},
    {Op::OpDPdx, Op::OpFwidthCoarse, EmitFragment},
    {Op::OpControlBarrier, Op::OpMemoryBarrier, EmitBarrier},
    {Op::OpAtomicLoad, Op::OpAtomicXor, EmitAtomic, true},
    {Op::OpLifetimeStart, Op::OpLifetimeStop, Ignore},
    {Op::OpGroupNonUniformElect, Op::OpGroupNonUniformQuadSwap, EmitSubgroup},
    {Op::OpCopyLogical, Op::OpCopyLogical, EmitComposite},
    {Op::OpSubgroupBallotKHR, Op::OpSubgroupReadInvocationKHR, EmitSubgroup},
    {Op::OpSDot, Op::OpSUDotAccSat, EmitIntegerDot},
    {Op::OpDemoteToHelperInvocation, Op::OpIsHelperInvocationEXT, EmitFragment},
    {Op::OpAtomicFMinEXT, Op::OpAtomicFMaxEXT, EmitAtomic, true},
    {Op::OpAssumeTrueKHR, Op::OpAssumeTrueKHR, Ignore},
    {Op::OpExpectKHR, Op::OpExpectKHR, EmitComposite},
    {Op::OpAtomicFAddEXT, Op::OpAtomicFAddEXT, EmitAtomic, true},
};

const Family* FamilyOf(Op op) {
  const Family* family =
      std::lower_bound(std::begin(kFamilies), std::end(kFamilies), op,
                       [](const Family& each, Op key) { return each.last < key; });
  return family != std::end(kFamilies) && family->first <= op ? family : nullptr;
}

void Refuse(Body& body, const Instruction& inst) {
  struct Row {
    std::string_view part;  // Of the opcode's name.
    std::string_view feature;
    std::string_view hint;
  };
  constexpr Row kRows[] = {
      {"TexelPointer", "an atomic operation on an image", "keep the counters in a storage buffer"},
      {"Sparse", "sparse residency", "use an ordinary texture"},
      {"Ray", "ray tracing", "trace against buffers in a compute shader"},
      {"Cooperative", "a cooperative matrix or vector", "multiply tiles in workgroup memory"},
      {"Ptr", "comparing pointers", "compare indices instead"},
      {"Interlock", "fragment shader interlock", "use atomics, or several passes"},
      {"Clock", "the shader clock", "use timestamp queries"},
  };
  const std::string_view name = spirv::NameOf(inst.op);
  const Row* row = std::find_if(std::begin(kRows), std::end(kRows), [&](const Row& each) {
    return name.find(each.part) != std::string_view::npos;
  });
  if (row != std::end(kRows))
    return body.env.Unsupported(Cat(row->feature, " (", name, ")"), row->hint);
  body.env.Unsupported(Cat("the instruction ", name),
                       "compile the shader without the extension that it belongs to");
}

// WGSL cannot index resources, so the instruction is written once for each element, in a switch.
void EmitForEachElement(Body& body, const Instruction& inst, Emit emit) {
  const OpenIndex open = FindOpenIndex(body, inst);
  if (open.index == nullptr) return emit(body, inst);
  const Expr* result =
      inst.type != 0 ? body.Temporary(body.TypeOf(inst.type), body.module.Name(inst.id)) : nullptr;
  wgsl::Stmt* choice = body.Add(wgsl::StmtKind::kSwitch, open.index);
  for (uint32_t i = 0; i < open.count && !body.env.Exhausted(); ++i) {
    wgsl::Stmt* clause = choice->body.Append(body.builder.Statement(wgsl::StmtKind::kCase));
    const Expr* selector = i + 1 < open.count ? body.builder.Literal(open.index->type, i) : nullptr;
    clause->selectors = body.builder.arena().Copy<const Expr*>({&selector, 1});
    body.chosen_elements.emplace_back(open.index, i);
    body.In(clause->body, [&] {
      EmitForEachElement(body, inst, emit);
      if (result != nullptr) body.Assign(result, body.Get(inst.id));
    });
    body.chosen_elements.pop_back();
  }
  if (result != nullptr) body.ValueOf(inst.id).expr = body.Let(result);
}

}  // namespace

bool IsTranslated(Op op) { return FamilyOf(op) != nullptr; }

void EmitInstruction(Body& body, const Instruction& inst) {
  body.env.at = &inst;
  const Family* family = FamilyOf(inst.op);
  if (family == nullptr) return Refuse(body, inst);
  if (body.context.floats.any() && EmitExactFloat(body, inst, family->emit)) return;
  if (family->reaches_resources && body.context.has_resource_arrays) {
    return EmitForEachElement(body, inst, family->emit);
  }
  family->emit(body, inst);
}

void EmitConstantOperation(Body& body, const Instruction& inst) {
  const Family* family = FamilyOf(inst.op);
  const Emit emit = family != nullptr ? family->emit : nullptr;
  if (emit != EmitArithmetic && emit != EmitComposite && emit != EmitConversion)
    return Refuse(body, inst);
  emit(body, inst);
}

}  // namespace spv2wgsl::emit
