// Names for operands:
//
//   inst[1]                       spirv::As<spirv::Store>(inst).object
//   module[module[id].type][1]    spirv::As<spirv::TypePointer>(module.TypeOf(id)).pointee
//
// A view checks no opcode, and the compiler reads only the fields that are used. An operand that is
// absent is 0 or empty. These are written by hand, because a view serves a family of instructions
// and because the grammar renames operands between releases.
#ifndef SPV2WGSL_SPIRV_VIEWS_H_
#define SPV2WGSL_SPIRV_VIEWS_H_

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/classes.h"
#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

template <typename View>
View As(const Instruction& inst) {
  return View{inst};
}

// Modes and annotations.

struct ExecutionMode {  // And OpExecutionModeId.
  const Instruction& inst;
  Id function = inst[0];
  spv::ExecutionMode mode{inst[1]};
  std::span<const uint32_t> operands = inst.From(2);
};

struct Decorate {  // And OpDecorateId and OpDecorateString.
  const Instruction& inst;
  Id target = inst[0];
  spv::Decoration decoration{inst[1]};
  uint32_t value = inst[2];
};

struct MemberDecorate {
  const Instruction& inst;
  Id target = inst[0];
  uint32_t member = inst[1];
  spv::Decoration decoration{inst[2]};
  uint32_t value = inst[3];
};

struct MemoryModel {
  const Instruction& inst;
  spv::AddressingModel addressing{inst[0]};
};

struct SourceLanguage {  // OpSource.
  const Instruction& inst;
  spv::SourceLanguage language{inst[0]};
  uint32_t version = inst[1];
};

struct GroupDecorate {
  const Instruction& inst;
  Id group = inst[0];
  std::span<const Id> targets = inst.From(1);
};

// Types.

struct TypeNumber {  // OpTypeInt and OpTypeFloat.
  const Instruction& inst;
  uint32_t width = inst[0];
  bool is_signed = inst.op == OpTypeInt && inst[1] != 0;
};

struct TypeVector {
  const Instruction& inst;
  Id component = inst[0];
  uint32_t count = inst[1];
};

struct TypeMatrix {
  const Instruction& inst;
  Id column = inst[0];
  uint32_t count = inst[1];
};

struct TypeImage {
  const Instruction& inst;
  Id sampled_type = inst[0];
  spv::Dim dim{inst[1]};
  uint32_t depth = inst[2];  // 0 no, 1 yes, 2 unknown.
  bool arrayed = inst[3] != 0;
  bool multisampled = inst[4] != 0;
  uint32_t sampled = inst[5];  // 0 unknown, 1 sampled, 2 storage.
  spv::ImageFormat format{inst[6]};
};

struct TypeSampledImage {
  const Instruction& inst;
  Id image = inst[0];
};

struct TypeArray {  // And OpTypeRuntimeArray.
  const Instruction& inst;
  Id element = inst[0];
  Id length = inst[1];
};

struct TypeStruct {
  const Instruction& inst;
  std::span<const Id> members = inst.From(0);
};

struct TypePointer {
  const Instruction& inst;
  spv::StorageClass storage{inst[0]};
  Id pointee = inst[1];
};

struct ForwardPointer {
  const Instruction& inst;
  Id pointer = inst[0];
};

struct TypeFunction {
  const Instruction& inst;
  Id result = inst[0];
  std::span<const Id> parameters = inst.From(1);
};

// Constants.

struct Constant {  // And OpSpecConstant.
  const Instruction& inst;
  uint64_t bits = inst[0] | uint64_t{inst[1]} << 32;
};

struct SpecConstantOp {
  const Instruction& inst;
  // The same, as an ordinary instruction.
  Instruction operation{.op = spv::Op{inst[0]},
                        .type = inst.type,
                        .id = inst.id,
                        .size = static_cast<uint32_t>(inst.From(1).size()),
                        .words = inst.From(1).data(),
                        .origin = inst.origin};
};

// Memory.

struct Variable {
  const Instruction& inst;
  spv::StorageClass storage{inst[0]};
  Id initializer = inst[1];
};

struct Load {
  const Instruction& inst;
  Id pointer = inst[0];
};

struct Store {
  const Instruction& inst;
  Id pointer = inst[0];
  Id object = inst[1];
};

struct CopyMemory {  // And OpCopyMemorySized.
  const Instruction& inst;
  Id to = inst[0];
  Id from = inst[1];
  Id size = inst.op == OpCopyMemorySized ? inst[2] : 0;
};

struct MemoryOperands {  // Of a load, a store, or a copy's target.
  const Instruction& inst;
  uint32_t position = inst.op == OpLoad ? 1 : inst.op == OpCopyMemorySized ? 3 : 2;
  spv::MemoryAccessMask access{inst[position]};
  bool is_volatile = (inst[position] & Word(spv::MemoryAccessMask::Volatile)) != 0;
  bool is_aligned = (inst[position] & Word(spv::MemoryAccessMask::Aligned)) != 0;

  uint32_t AlignmentOr(uint32_t natural) const { return is_aligned ? inst[position + 1] : natural; }
  // From SPIR-V 1.4, a copy's source may have memory operands of its own.
  MemoryOperands OfSource() const {
    const uint32_t next = position + (is_aligned ? 2 : 1);
    return {inst, next < inst.size ? next : position};
  }
};

struct AccessChain {  // `IsAccessChain` and `IsPtrAccessChain`.
  const Instruction& inst;
  Id base = inst[0];
  Id element = IsPtrAccessChain(inst.op) ? inst[1] : 0;
  std::span<const Id> indices = inst.From(IsPtrAccessChain(inst.op) ? 2 : 1);
};

struct ArrayLength {
  const Instruction& inst;
  Id structure = inst[0];
  uint32_t member = inst[1];
};

struct Atomic {  // `IsAtomic`.
  const Instruction& inst;
  Id pointer = inst[0];
  Id scope = inst[1];
  Id semantics = inst[2];
  bool compares = IsOneOf(inst.op, OpAtomicCompareExchange, OpAtomicCompareExchangeWeak);
  Id unequal_semantics = compares ? inst[3] : 0;
  Id value = inst[compares ? 4 : 3];
  Id comparator = inst[5];
};

struct Barrier {  // `IsBarrier`.
  const Instruction& inst;
  Id execution_scope = inst.op == OpControlBarrier ? inst[0] : 0;
  Id memory_scope = inst[inst.op == OpControlBarrier ? 1 : 0];
  Id semantics = inst[inst.op == OpControlBarrier ? 2 : 1];
};

// Functions.

struct FunctionDefinition {  // OpFunction.
  const Instruction& inst;
  spv::FunctionControlMask control{inst[0]};
  Id signature = inst[1];
};

struct FunctionCall {
  const Instruction& inst;
  Id function = inst[0];
  std::span<const Id> arguments = inst.From(1);
};

struct ExtInst {
  const Instruction& inst;
  Id set = inst[0];
  uint32_t number = inst[1];
  std::span<const uint32_t> operands = inst.From(kFirstOperand);

  static constexpr uint32_t kFirstOperand = 2;
  Id Operand(uint32_t index) const { return inst[kFirstOperand + index]; }
};

struct VectorTransfer {  // OpenCL.std's vload and vstore families.
  const Instruction& inst;
  bool stores;
  Id data = stores ? inst[2] : 0;
  Id offset = inst[stores ? 3 : 2];
  Id pointer = inst[stores ? 4 : 3];
  // Of a store. If absent it reads as 0, to even, which is the default.
  spv::FPRoundingMode rounding{inst[5]};
};

// Values.

struct Unary {
  const Instruction& inst;
  Id operand = inst[0];
};

struct Binary {
  const Instruction& inst;
  Id left = inst[0];
  Id right = inst[1];
};

struct IntegerDot {  // `IsIntegerDot`.
  const Instruction& inst;
  Id left = inst[0];
  Id right = inst[1];
  Id accumulator = IsAccumulatingDot(inst.op) ? inst[2] : 0;
};

struct Select {
  const Instruction& inst;
  Id condition = inst[0];
  Id if_true = inst[1];
  Id if_false = inst[2];
};

struct BitField {  // OpBitFieldInsert, OpBitFieldSExtract and OpBitFieldUExtract.
  const Instruction& inst;
  Id base = inst[0];
  Id insert = inst.op == OpBitFieldInsert ? inst[1] : 0;
  Id offset = inst[inst.op == OpBitFieldInsert ? 2 : 1];
  Id count = inst[inst.op == OpBitFieldInsert ? 3 : 2];
};

struct CompositeExtract {
  const Instruction& inst;
  Id composite = inst[0];
  std::span<const uint32_t> indices = inst.From(1);
};

struct CompositeInsert {
  const Instruction& inst;
  Id object = inst[0];
  Id composite = inst[1];
  std::span<const uint32_t> indices = inst.From(2);
};

struct VectorShuffle {
  const Instruction& inst;
  Id first = inst[0];
  Id second = inst[1];
  std::span<const uint32_t> components = inst.From(2);
};

struct VectorExtractDynamic {
  const Instruction& inst;
  Id vector = inst[0];
  Id index = inst[1];
};

struct VectorInsertDynamic {
  const Instruction& inst;
  Id vector = inst[0];
  Id component = inst[1];
  Id index = inst[2];
};

// Images.

struct SampledImage {
  const Instruction& inst;
  Id image = inst[0];
  Id sampler = inst[1];
};

struct ImageTexelPointer {
  const Instruction& inst;
  Id image = inst[0];
  Id coordinate = inst[1];
  Id sample = inst[2];
};

struct ImageAccess {  // `IsImageAccess`: samples, gathers, fetches, reads and writes.
  const Instruction& inst;
  Id image = inst[0];  // Or the sampled image.
  Id coordinate = inst[1];
  Id reference = IsComparisonSample(inst.op) ? inst[2] : 0;
  Id component = inst.op == OpImageGather ? inst[2] : 0;
  Id texel = inst.op == OpImageWrite ? inst[2] : 0;
  uint32_t mask_position =
      IsComparisonSample(inst.op) || IsOneOf(inst.op, OpImageGather, OpImageWrite) ? 3 : 2;
  uint32_t mask = inst[mask_position];

  bool Has(spv::ImageOperandsMask bit) const { return (mask & Word(bit)) != 0; }

  // The parameter of an image operand, or 0. Only Grad has a second.
  Id Operand(spv::ImageOperandsMask bit, uint32_t which = 0) const {
    using enum spv::ImageOperandsMask;
    constexpr uint32_t kBare = Word(NonPrivateTexel) | Word(VolatileTexel) | Word(SignExtend) |
                               Word(ZeroExtend) | Word(Nontemporal);
    const uint32_t lower = mask & (Word(bit) - 1);
    const auto before =
        static_cast<uint32_t>(std::popcount(lower & ~kBare) + std::popcount(lower & Word(Grad)));
    return Has(bit) ? inst[mask_position + 1 + before + which] : 0;
  }
};

struct ImageQuery {  // `IsImageQuery`.
  const Instruction& inst;
  Id image = inst[0];
  Id level = inst.op == OpImageQuerySizeLod ? inst[1] : 0;
  Id coordinate = inst.op == OpImageQueryLod ? inst[1] : 0;
};

// Subgroups.

struct SubgroupOperation {  // `IsSubgroupOperation`.
  const Instruction& inst;
  bool has_scope = !IsUnscopedSubgroupOperation(inst.op) &&
                   !IsOneOf(inst.op, OpGroupNonUniformQuadAllKHR, OpGroupNonUniformQuadAnyKHR,
                            OpGroupNonUniformPartitionNV);
  bool has_operation = IsSubgroupArithmetic(inst.op) || inst.op == OpGroupNonUniformBallotBitCount;
  Id scope = has_scope ? inst[0] : 0;
  spv::GroupOperation operation{has_operation ? inst[1] : 0};
  uint32_t value_position = has_operation ? 2 : has_scope ? 1 : 0;
  Id value = inst[value_position];
  // An invocation, an index, a mask, a delta or a direction; for arithmetic, a cluster's size.
  Id argument = inst[value_position + 1];
  Id cluster_size = inst.op == OpGroupNonUniformRotateKHR ? inst[value_position + 2] : 0;
};

struct GroupAsyncCopy {
  const Instruction& inst;
  Id scope = inst[0];
  Id to = inst[1];
  Id from = inst[2];
  Id count = inst[3];
  Id stride = inst[4];
};

struct GroupWaitEvents {
  const Instruction& inst;
  Id scope = inst[0];
};

// Control flow.

struct Phi {
  const Instruction& inst;
  uint32_t count = inst.size / 2;

  Id value(uint32_t index) const { return inst[2 * index]; }
  Id parent(uint32_t index) const { return inst[2 * index + 1]; }
};

struct Merge {  // `IsMerge`.
  const Instruction& inst;
  Id merge = inst[0];
  Id continue_target = inst.op == OpLoopMerge ? inst[1] : 0;
};

struct Branch {
  const Instruction& inst;
  Id target = inst[0];
};

struct BranchConditional {
  const Instruction& inst;
  Id condition = inst[0];
  Id if_true = inst[1];
  Id if_false = inst[2];
};

struct Switch {
  const Instruction& inst;
  Id selector = inst[0];
  Id default_target = inst[1];

  // Each case is a literal as wide as the selector, which has `bits`, and then a label.
  static uint32_t Position(uint32_t index, uint32_t bits) {
    return 2 + index * (bits > 32 ? 3 : 2);
  }
  uint32_t Count(uint32_t bits) const {
    return static_cast<uint32_t>(inst.From(2).size()) / (bits > 32 ? 3 : 2);
  }
  uint64_t Literal(uint32_t index, uint32_t bits) const {
    const uint32_t at = Position(index, bits);
    return inst[at] | (bits > 32 ? uint64_t{inst[at + 1]} << 32 : 0);
  }
  Id Label(uint32_t index, uint32_t bits) const { return inst[Position(index + 1, bits) - 1]; }
};

// Of an instruction that has at least one.
inline Id LastOperand(const Instruction& inst) { return inst[inst.size - 1]; }

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_VIEWS_H_
