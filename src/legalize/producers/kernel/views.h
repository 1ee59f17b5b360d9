// Names for the operands that only the lowering of kernels reads, in the manner of spirv/views.h.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_VIEWS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_VIEWS_H_

#include <cstdint>
#include <span>

#include "spirv/views.h"

namespace spv2wgsl::legalize::kernel {

using spirv::As;
using spirv::IsOneOf;
using spirv::Word;

struct MemoryModel {
  const spirv::Instruction& inst;
  spv::AddressingModel addressing{inst[0]};
};

struct SourceLanguage {  // OpSource.
  const spirv::Instruction& inst;
  spv::SourceLanguage language{inst[0]};
  uint32_t version = inst[1];
};

struct GroupDecorate {
  const spirv::Instruction& inst;
  Id group = inst[0];
  std::span<const Id> targets = inst.From(1);
};

struct ForwardPointer {
  const spirv::Instruction& inst;
  Id pointer = inst[0];
};

struct MemoryOperands {  // Of a load, a store, or a copy's target.
  const spirv::Instruction& inst;
  uint32_t position = inst.op == spv::Op::OpLoad              ? 1
                      : inst.op == spv::Op::OpCopyMemorySized ? 3
                                                              : 2;
  bool is_volatile = (inst[position] & Word(spv::MemoryAccessMask::Volatile)) != 0;
  bool is_aligned = (inst[position] & Word(spv::MemoryAccessMask::Aligned)) != 0;

  uint32_t AlignmentOr(uint32_t natural) const { return is_aligned ? inst[position + 1] : natural; }
  // From SPIR-V 1.4, a copy's source may have memory operands of its own.
  MemoryOperands OfSource() const {
    const uint32_t next = position + (is_aligned ? 2 : 1);
    return {inst, next < inst.size ? next : position};
  }
};

struct CompareExchange {  // See also `spirv::Atomic`.
  const spirv::Instruction& inst;
  Id unequal_semantics = inst[3];
};

struct GroupAsyncCopy {
  const spirv::Instruction& inst;
  Id scope = inst[0];
  Id to = inst[1];
  Id from = inst[2];
  Id count = inst[3];
  Id stride = inst[4];
};

struct GroupWaitEvents {
  const spirv::Instruction& inst;
  Id scope = inst[0];
};

struct VectorTransfer {  // OpenCL.std's vload and vstore families.
  const spirv::Instruction& inst;
  bool stores;
  Id data = stores ? inst[2] : 0;
  Id offset = inst[stores ? 3 : 2];
  Id pointer = inst[stores ? 4 : 3];
  // Of a store. If absent it reads as 0, to even, which is the default.
  spv::FPRoundingMode rounding{inst[5]};
};

// Of an instruction that has at least one.
inline Id LastOperand(const spirv::Instruction& inst) { return inst[inst.size - 1]; }

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_VIEWS_H_
