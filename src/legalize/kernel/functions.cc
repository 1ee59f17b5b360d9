// Walks the functions, block for block, and hands each instruction to its family. Control flow
// stays as it is, without its merge instructions.
#include <string>
#include <utility>

#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

constexpr std::string_view kUseBuffers = "Pass the data in a global buffer.";

struct MissingFeature {
  spv::Op first;
  spv::Op last;
  std::string_view name;
  std::string_view hint;
};

constexpr MissingFeature kMissingFeatures[] = {
    {OpSampledImage, OpImageQuerySamples, "An OpenCL image", kUseBuffers},
    {OpReadPipe, OpGroupCommitWritePipe, "A pipe", kUseBuffers},
    {OpEnqueueMarker, OpBuildNDRange, "Device enqueue", "Dispatch each kernel from the host."},
    {OpGroupAll, OpGroupSMax, "A work-group or sub-group function",
     "Combine the values in local memory, with barriers."},

};

void RefuseInstruction(Source& in, const spirv::Instruction& instruction) {
  for (const MissingFeature& feature : kMissingFeatures) {
    if (instruction.op < feature.first || instruction.op > feature.last) continue;
    in.Refuse(feature.name, feature.hint);
    return;
  }
  in.Refuse("In a kernel, " + std::string(spirv::NameOf(instruction.op)),
            "Use the built-in functions of OpenCL C 1.2.");
}

// Doubles may be moved, as 64 bits, but not computed with.
bool RefuseDoubles(Source& in, const spirv::Instruction& instruction) {
  std::vector<Id> types = {instruction.type};
  for (const Id input : in.Inputs(instruction)) types.push_back(in[input].type);
  for (const Id type : types) {
    if (in.shape(type).bits == 0 || in.shape(type).missing.empty()) continue;
    in.Refuse(in.shape(type).missing,
              "Use float. Clang's -cl-single-precision-constant makes 0.5 mean 0.5f.");
    return true;
  }
  return false;
}

// Whether the instruction compares a pointer into the buffer, or lets its bits be read.
bool RevealsNull(const Lowering& l, const spirv::Instruction& instruction) {
  const auto may_be_global = [&](Id value) {
    const Shape& shape = l.in.ShapeOf(value);
    return shape.kind == Shape::kPointer ? (l.spaces.Of(value) & Only(kGlobal)) != 0
                                         : shape.has_pointer;
  };
  const auto is_raw = [&](Id pointer) { return l.places.Typed(pointer) == nullptr; };
  switch (instruction.op) {
    case OpPtrEqual:
    case OpPtrNotEqual:
    case OpPtrDiff:
      return may_be_global(instruction[0]) || may_be_global(instruction[1]);
    case OpBitcast:
    case OpConvertPtrToU:
      return !IsPointerCast(l.in, instruction) && may_be_global(instruction[0]);
    case OpStore:
      return is_raw(instruction[0]) && may_be_global(instruction[1]);
    case OpCopyMemory:
    case OpCopyMemorySized:
      return is_raw(instruction[0]) && !is_raw(instruction[1]) &&
             l.in.shape(l.places.CopiedType(instruction)).has_pointer;
    default:
      return false;
  }
}

// PTX translators put a rounding mode on arithmetic too.
void CheckRounding(Source& in, const spirv::Instruction& instruction) {
  const auto mode = in.module().Decoration(instruction.id, spv::Decoration::FPRoundingMode);
  const bool converts = instruction.op >= OpConvertFToU && instruction.op <= OpFConvert;
  if (converts || !mode || *mode == static_cast<uint32_t>(spv::FPRoundingMode::RTE)) return;
  in.Approximate("rounding-mode", "WGSL cannot round arithmetic in a chosen direction",
                 "round to nearest even: in PTX, use .rn");
}

// SPV_KHR_float_controls gives kernels these execution modes too.
void CheckFloatModes(Source& in) {
  for (const spirv::Instruction& mode : in.module().execution_modes()) {
    const auto kind = static_cast<spv::ExecutionMode>(mode[1]);
    const bool rounds = kind == spv::ExecutionMode::RoundingModeRTZ;
    const bool on_subnormals =
        kind == spv::ExecutionMode::DenormPreserve || kind == spv::ExecutionMode::DenormFlushToZero;
    if ((!rounds && !on_subnormals) || mode[2] == 64) continue;
    in.At(mode);
    in.Approximate(rounds ? "rounding-mode" : "float-controls",
                   "WGSL cannot ask for the execution mode " + std::string(spirv::NameOf(kind)),
                   "compile the kernel without it");
  }
}

class FunctionLowering {
 public:
  FunctionLowering(Lowering& l, const CallGraph::Node& node)
      : l_(l), out_(l.out), node_(node), function_(*node.function) {}

  void Run() {
    l_.owner = node_.owner;
    for (const spirv::Block& block : function_.blocks) l_.Define(block.id, out_.Reserve());
    out_.BeginFunction(l_.Value(function_.blocks[0].id));
    Parameters();
    for (const spirv::Block& block : function_.blocks) {
      if (&block != function_.blocks.data()) out_.Label(l_.Value(block.id));
      for (const spirv::Instruction& instruction : block.body) Instruction(instruction);
      Terminator(*block.terminator);
    }
    for (const spirv::Instruction* phi : phis_) {
      Ids operands;
      for (const Id id : phi->From(0)) operands.push_back(l_.Value(id));
      out_.SetOperands(l_.Value(phi->id), operands);
    }

    const spirv::Instruction& definition = *function_.definition;
    const Id id = l_.Value(definition.id);
    out_.EndFunction(id, l_.types.Lower(definition.type));
    if (!node_.is_kernel) {
      out_.Name(id, l_.in.module().Name(definition.id));
      return;
    }
    Ids size = l_.work_items.Size(node_.owner);
    out_.Name(id, l_.graph.kernels[node_.owner].names[0]);
    for (const std::string_view name : l_.graph.kernels[node_.owner].names) {
      out_.EntryPoint(id, name, std::exchange(size, {}));
    }
  }

 private:
  void Parameters() {
    if (node_.is_kernel) {
      l_.work_items.Prologue(node_.owner);
      LoadArguments(l_, l_.graph.kernels[node_.owner]);
      return;
    }
    for (const spirv::Instruction& parameter : function_.parameters) {
      const Id pointee = l_.in.Pointee(parameter.id);
      const bool as_value = l_.places.PassedAsValue(parameter.id);
      l_.in.At(parameter);
      const Id value = out_.Parameter(l_.types.Lower(as_value ? pointee : parameter.type));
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
        l_.memory.Copy(l_.AddressOf(parameter.id, 4), {value, Only(kPrivate), shape.alignment},
                       out_.U32(shape.size));
      }
    }
  }

  void Instruction(const spirv::Instruction& instruction) {
    l_.in.At(instruction);
    if (RevealsNull(l_, instruction)) l_.memory.NoteThatNullIsSeen();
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
    RefuseInstruction(l_.in, instruction);
    return 0;
  }

  Id Call(const spirv::Instruction& call) {
    if (l_.in[call[0]].op != OpFunction) {
      RefuseInstruction(l_.in, call);
      return 0;
    }
    Ids operands = {l_.Value(call[0])};
    const spirv::Module& module = l_.in.module();
    for (const spirv::Instruction& parameter :
         module.functions()[module.IndexOf(call[0])].parameters) {
      const Id argument = call[static_cast<uint32_t>(operands.size())];
      const Id pointee = l_.in.Pointee(parameter.id);
      operands.push_back(l_.places.PassedAsValue(parameter.id)
                             ? l_.Load(argument, pointee, l_.in.shape(pointee).alignment)
                             : l_.Value(argument));
    }
    return out_.Emit(OpFunctionCall, l_.types.Lower(call.type), operands);
  }

  void Terminator(const spirv::Instruction& terminator) {
    l_.in.At(terminator);
    Ids operands;
    if (terminator.op == OpSwitch) {
      operands = {l_.Value(terminator[0]), l_.Value(terminator[1])};
      const uint32_t words = l_.in.ShapeOf(terminator[0]).bits > 32 ? 3 : 2;
      for (uint32_t i = 2; i < terminator.size; ++i) {
        operands.push_back((i - 1) % words == 0 ? l_.Value(terminator[i]) : terminator[i]);
      }
    } else {
      for (const Id id : l_.in.Inputs(terminator)) operands.push_back(l_.Value(id));
    }
    out_.Emit(terminator.op, 0, operands);
  }

  Lowering& l_;
  Builder& out_;
  const CallGraph::Node& node_;
  const spirv::Function& function_;
  std::vector<const spirv::Instruction*> phis_;
};

}  // namespace

void LowerFunctions(Lowering& l) {
  CheckFloatModes(l.in);
  for (const Places::Root& root : l.places.roots()) {
    const bool at_module_scope = l.in[root.id].op == OpVariable &&
                                 l.in.ShapeOf(root.id).storage != spv::StorageClass::Function;
    if (at_module_scope) DeclareRoot(l, root.id);
  }
  for (const CallGraph::Node& node : l.graph.functions) {
    l.Define(node.function->definition->id, l.out.Reserve());
  }
  for (auto node = l.graph.functions.rbegin(); node != l.graph.functions.rend(); ++node) {
    if (!node->is_kernel) FunctionLowering(l, *node).Run();
  }
  for (Owner kernel = 0; kernel < l.graph.kernels.size(); ++kernel) {
    FunctionLowering(l, {l.graph.kernels[kernel].function, kernel, true}).Run();
  }
  l.memory.DescribeBuffer();
  l.fast_math.DeclareDefault();
}

}  // namespace spv2wgsl::legalize::kernel
