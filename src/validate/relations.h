// What a signature cannot say letter by letter: how the types of an instruction's operands and of
// its result depend on each other. Each is asked only of an instruction that fits its signature.
#ifndef SPV2WGSL_VALIDATE_RELATIONS_H_
#define SPV2WGSL_VALIDATE_RELATIONS_H_

#include "validate/vocabulary.h"

namespace spv2wgsl::validate {

using Relation = bool (*)(const Module& module, const Instruction& inst);

// A composite that is given one part for each that its type has.
bool HasAllParts(const Module& module, const Instruction& inst);

bool FitsComposite(const Module& module, const Instruction& inst);
bool FitsProduct(const Module& module, const Instruction& inst);
bool FitsPair(const Module& module, const Instruction& inst);
bool FitsBitcast(const Module& module, const Instruction& inst);
bool FitsMemory(const Module& module, const Instruction& inst);
bool FitsAccessChain(const Module& module, const Instruction& inst);
bool FitsCall(const Module& module, const Instruction& inst);
bool FitsImage(const Module& module, const Instruction& inst);
bool FitsExtended(const Module& module, const Instruction& inst);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_RELATIONS_H_
