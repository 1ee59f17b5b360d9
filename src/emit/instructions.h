// The families of instructions. Each function takes only the opcodes that `EmitInstruction` sends
// it, unless it returns whether it knew the instruction.
#ifndef SPV2WGSL_EMIT_INSTRUCTIONS_H_
#define SPV2WGSL_EMIT_INSTRUCTIONS_H_

#include "emit/body.h"

namespace spv2wgsl::emit {

using Handler = void (*)(Body&, const Instruction&);

// Any instruction of a block but a phi, a merge or a terminator.
void EmitInstruction(Body& body, const Instruction& inst);
// The operation of an OpSpecConstantOp.
void EmitConstantOperation(Body& body, const Instruction& inst);
// Whether the opcode is translated, as opposed to refusing it by name.
bool IsTranslated(spv::Op op);

void EmitArithmetic(Body& body, const Instruction& inst);
void EmitAtomic(Body& body, const Instruction& inst);
void EmitBarrier(Body& body, const Instruction& inst);
void EmitCall(Body& body, const Instruction& inst);
void EmitComposite(Body& body, const Instruction& inst);
void EmitConversion(Body& body, const Instruction& inst);
void EmitGlsl(Body& body, const Instruction& inst);
void EmitFragment(Body& body, const Instruction& inst);
void EmitImageAccess(Body& body, const Instruction& inst);
void EmitImageSample(Body& body, const Instruction& inst);
void EmitIntegerDot(Body& body, const Instruction& inst);
void EmitMemory(Body& body, const Instruction& inst);
void EmitOpenCl(Body& body, const Instruction& inst);
void EmitSubgroup(Body& body, const Instruction& inst);

void EmitTrinaryMinMax(Body& body, const Instruction& inst);
}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_INSTRUCTIONS_H_
