// Walks the functions, block for block, and hands each instruction to its family. Control flow
// stays as it is, without its merge instructions.
#include <string>
#include <utility>

#include "legalize/producers/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

constexpr std::string_view kUseBuffers = "pass the data in a global buffer";

bool IsPipeInstruction(spv::Op op) {
  return IsOneOf(op, OpReadPipe, OpWritePipe, OpReservedReadPipe, OpReservedWritePipe,
                 OpReserveReadPipePackets, OpReserveWritePipePackets, OpCommitReadPipe,
                 OpCommitWritePipe, OpIsValidReserveId, OpGetNumPipePackets, OpGetMaxPipePackets,
                 OpGroupReserveReadPipePackets, OpGroupReserveWritePipePackets,
                 OpGroupCommitReadPipe, OpGroupCommitWritePipe);
}

bool IsDeviceEnqueue(spv::Op op) {
  return IsOneOf(op, OpEnqueueMarker, OpEnqueueKernel, OpGetKernelNDrangeSubGroupCount,
                 OpGetKernelNDrangeMaxSubGroupSize, OpGetKernelWorkGroupSize,
                 OpGetKernelPreferredWorkGroupSizeMultiple, OpRetainEvent, OpReleaseEvent,
                 OpCreateUserEvent, OpIsValidEvent, OpSetUserEventStatus,
                 OpCaptureEventProfilingInfo, OpGetDefaultQueue, OpBuildNDRange);
}

void RefuseInstruction(Source& in, spv::Op op) {
  if (spirv::ClassOf(op) == spirv::OpClass::kImage) {
    in.Refuse("An OpenCL image", kUseBuffers);
  } else if (IsPipeInstruction(op)) {
    in.Refuse("A pipe", kUseBuffers);
  } else if (IsDeviceEnqueue(op)) {
    in.Refuse("Device enqueue", "dispatch each kernel from the host");
  } else if (spirv::ClassOf(op) == spirv::OpClass::kGroup) {
    in.Refuse("A work-group or sub-group function",
              "combine the values in local memory, with barriers");
  } else {
    in.Refuse("In a kernel, " + std::string(spirv::NameOf(op)),
              "use the built-in functions of OpenCL C 1.2");
  }
}

// Doubles may be moved, as 64 bits, but not computed with.
bool RefuseDoubles(Source& in, const spirv::Instruction& instruction) {
  std::vector<Id> types = {instruction.type};
  for (const Id input : in.Inputs(instruction)) types.push_back(in[input].type);
  for (const Id type : types) {
    if (in.shape(type).bits == 0 || in.shape(type).missing.empty()) continue;
    in.Refuse(in.shape(type).missing,
              "use float; clang's -cl-single-precision-constant makes 0.5 mean 0.5f");
    return true;
  }
  return false;
}

// Whether the instruction compares a pointer into the buffer, or lets its bits be read.
bool RevealsNull(const Lowering& l, const spirv::Instruction& instruction) {
  const auto may_be_global = [&](Id value) {
    const Shape& shape = l.in.ShapeOfValue(value);
    return shape.kind == Shape::kPointer ? (l.spaces.Of(value) & Only(kGlobal)) != 0
                                         : shape.has_pointer;
  };
  const auto is_raw = [&](Id pointer) { return l.places.Typed(pointer) == nullptr; };
  switch (instruction.op) {
    case OpPtrEqual:
    case OpPtrNotEqual:
    case OpPtrDiff: {
      const auto pointers = As<spirv::Binary>(instruction);
      return may_be_global(pointers.left) || may_be_global(pointers.right);
    }
    case OpBitcast:
    case OpConvertPtrToU:
      return !IsPointerCast(l.in, instruction) &&
             may_be_global(As<spirv::Unary>(instruction).operand);
    case OpStore: {
      const auto store = As<spirv::Store>(instruction);
      return is_raw(store.pointer) && may_be_global(store.object);
    }
    case OpCopyMemory:
    case OpCopyMemorySized: {
      const auto copy = As<spirv::CopyMemory>(instruction);
      return is_raw(copy.to) && !is_raw(copy.from) &&
             l.in.shape(l.places.CopiedType(copy)).has_pointer;
    }
    default:
      return false;
  }
}

// PTX translators put a rounding mode on arithmetic too.
void CheckRounding(Source& in, const spirv::Instruction& instruction) {
  const auto mode = in.module().Decoration(instruction.id, spv::Decoration::FPRoundingMode);
  if (spirv::IsNumericConversion(instruction.op)) return;
  if (!mode || *mode == Word(spv::FPRoundingMode::RTE)) return;
  in.Approximate("rounding-mode", "WGSL cannot round arithmetic in a chosen direction",
                 "round to nearest even: in PTX, use .rn");
}

// SPV_KHR_float_controls gives kernels these execution modes too.
void CheckFloatModes(Source& in) {
  for (const spirv::Instruction& inst : in.module().execution_modes()) {
    const auto mode = As<spirv::ExecutionMode>(inst);
    const spv::ExecutionMode kind = mode.mode;
    const bool rounds = kind == spv::ExecutionMode::RoundingModeRTZ;
    const bool on_subnormals =
        kind == spv::ExecutionMode::DenormPreserve || kind == spv::ExecutionMode::DenormFlushToZero;
    const bool on_doubles = !mode.operands.empty() && mode.operands[0] == 64;
    if ((!rounds && !on_subnormals) || on_doubles) continue;
    in.At(inst);
    in.Approximate(rounds ? "rounding-mode" : "float-controls",
                   "WGSL cannot ask for the execution mode " + std::string(spirv::NameOf(kind)),
                   "compile the kernel without it");
  }
}

// A WorkgroupSize built-in would also overrule the kernels that require a size.
void DeclareEntryPoints(Lowering& l, Owner kernel, Id function) {
  for (const spirv::EntryPoint* entry : l.kernels.all[kernel].entry_points) {
    l.in.At(*entry->definition);
    l.out.Declare(OpEntryPoint, 0,
                  spirv::WithString({Word(spv::ExecutionModel::GLCompute), function}, entry->name));
  }
  if (const auto& size = l.kernels.all[kernel].required_size) {
    l.out.Declare(
        OpExecutionMode, 0,
        {function, Word(spv::ExecutionMode::LocalSize), (*size)[0], (*size)[1], (*size)[2]});
  } else {
    const Ids ids = l.work_items.Size(kernel);
    l.out.Declare(OpExecutionModeId, 0,
                  {function, Word(spv::ExecutionMode::LocalSizeId), ids[0], ids[1], ids[2]});
  }
}

class FunctionLowering {
 public:
  FunctionLowering(Lowering& l, const Kernels::Function& node)
      : l_(l), out_(l.out), node_(node), function_(*node.function) {}

  void Run() {
    const spirv::Instruction& definition = *function_.definition;
    const Id id = l_.Value(definition.id);
    l_.owner = node_.owner;
    l_.in.At(definition);
    for (const spirv::Block& block : function_.blocks) l_.Define(block.id, out_.NewId());
    Builder::Function& lowered = out_.BeginFunction(l_.types.Lower(definition.type), id);
    for (const spirv::Block& block : function_.blocks) {
      l_.in.At(l_.in[block.id]);
      out_.BeginBlock(l_.Value(block.id));
      if (&block == function_.blocks.data()) Parameters(lowered);
      for (const spirv::Instruction& instruction : block.body) Instruction(instruction);
      Terminator(*block.terminator);
    }
    for (const spirv::Instruction* phi : phis_) {
      l_.in.At(*phi);
      Ids operands;
      for (const Id operand : phi->From(0)) operands.push_back(l_.Value(operand));
      if (spirv::Node* node = out_.Find(l_.Value(phi->id))) out_.SetOperands(*node, operands);
    }

    l_.in.At(definition);
    out_.UpdateSignature(lowered);
    out_.Name(id, node_.is_kernel ? l_.kernels.all[node_.owner].name()
                                  : l_.in.module().Name(definition.id));
    if (node_.is_kernel) DeclareEntryPoints(l_, node_.owner, id);
  }

 private:
  void Parameters(Builder::Function& lowered) {
    if (node_.is_kernel) {
      l_.work_items.Prologue(node_.owner);
      LoadArguments(l_, l_.kernels.all[node_.owner]);
      return;
    }
    for (const spirv::Instruction& parameter : function_.parameters) {
      const Id pointee = l_.in.Pointee(parameter.id);
      const bool as_value = l_.places.PassedAsValue(parameter.id);
      l_.in.At(parameter);
      const Id value =
          out_.AddParameter(lowered, l_.types.Lower(as_value ? pointee : parameter.type));
      out_.Name(value, l_.in.module().Name(parameter.id));
      if (!l_.in.IsByVal(parameter.id)) {
        l_.Define(parameter.id, value);
        continue;
      }
      DeclareRoot(l_, parameter.id);
      if (as_value) {
        l_.Store(parameter.id, pointee, value, 4);
      } else {
        const Shape& shape = l_.in.shape(pointee);
        l_.raw.Copy(l_.AddressOf(parameter.id, 4), {value, Only(kPrivate), shape.alignment},
                    out_.Uint(shape.size));
      }
    }
  }

  void Instruction(const spirv::Instruction& instruction) {
    l_.in.At(instruction);
    if (RevealsNull(l_, instruction)) l_.memories.NoteThatNullIsSeen();
    CheckRounding(l_.in, instruction);
    Id result = Dispatch(instruction);
    // After a refusal, a placeholder lets the rest be checked.
    if (result == 0 && l_.in.failed() && instruction.type != 0) {
      result = out_.Null(l_.types.Lower(instruction.type));
    }
    l_.Define(instruction.id, l_.narrowing.Note(result));
  }

  Id Dispatch(const spirv::Instruction& instruction) {
    if (instruction.op == OpNop || instruction.op == OpAssumeTrueKHR) return 0;
    if (instruction.op == OpFunctionCall) return Call(instruction);
    if (instruction.op == OpPhi) {
      phis_.push_back(&instruction);
      const Id phi = out_.Emit(OpPhi, l_.types.Lower(instruction.type), {});
      out_.Name(phi, l_.in.module().Name(instruction.id));
      return phi;
    }
    for (const auto family :
         {LowerPointerInstruction, LowerComposite, LowerBitcast, LowerSynchronization}) {
      if (const std::optional<Id> result = family(l_, instruction)) return *result;
    }
    if (RefuseDoubles(l_.in, instruction)) return 0;
    for (const auto family : {LowerConversion, LowerArithmetic, LowerOpenClStd}) {
      if (const std::optional<Id> result = family(l_, instruction)) return *result;
    }
    RefuseInstruction(l_.in, instruction.op);
    return 0;
  }

  Id Call(const spirv::Instruction& call) {
    const Id callee = As<spirv::FunctionCall>(call).function;
    if (l_.in[callee].op != OpFunction) {
      RefuseInstruction(l_.in, call.op);
      return 0;
    }
    Ids operands = {l_.Value(callee)};
    for (const auto& [parameter, argument] : l_.in.Arguments(call)) {
      const Id pointee = l_.in.Pointee(parameter);
      operands.push_back(l_.places.PassedAsValue(parameter)
                             ? l_.Load(argument, pointee, l_.in.shape(pointee).alignment)
                             : l_.Value(argument));
    }
    return out_.Emit(OpFunctionCall, l_.types.Lower(call.type), operands);
  }

  void Terminator(const spirv::Instruction& terminator) {
    l_.in.At(terminator);
    Ids operands(terminator.words, terminator.words + terminator.size);
    for (const uint32_t position : spirv::IdPositions(l_.in.module(), terminator)) {
      operands[position] = l_.Value(operands[position]);
    }
    out_.Emit(terminator.op, 0, operands);
  }

  Lowering& l_;
  Builder& out_;
  const Kernels::Function& node_;
  const spirv::Function& function_;
  std::vector<const spirv::Instruction*> phis_;
};

}  // namespace

void LowerFunctions(Lowering& l) {
  CheckFloatModes(l.in);
  for (const Places::Root& root : l.places.roots()) {
    const bool at_module_scope = l.in[root.id].op == OpVariable &&
                                 l.in.ShapeOfValue(root.id).storage != spv::StorageClass::Function;
    if (at_module_scope) DeclareRoot(l, root.id);
  }
  for (const Kernels::Function& node : l.kernels.functions) {
    l.Define(node.function->definition->id, l.out.NewId());
  }
  for (auto node = l.kernels.functions.rbegin(); node != l.kernels.functions.rend(); ++node) {
    if (!node->is_kernel) FunctionLowering(l, *node).Run();
  }
  for (Owner kernel = 0; kernel < l.kernels.all.size(); ++kernel) {
    FunctionLowering(l, {l.kernels.all[kernel].function, kernel, true}).Run();
  }
  l.memories.DescribeBuffer();
  l.fast_math.DeclareDefault();
}

}  // namespace spv2wgsl::legalize::kernel
