// Changes a module instruction by instruction, in ways that a producer might have written it:
// another operand of the same type, a constant at an edge, a related opcode, another signedness.
#ifndef SPV2WGSL_FUZZERS_MUTATOR_H_
#define SPV2WGSL_FUZZERS_MUTATOR_H_

#include <cstdint>
#include <span>
#include <vector>

namespace spv2wgsl::fuzz {

// Empty if `words` does not parse.
std::vector<uint32_t> Mutate(std::span<const uint32_t> words, uint32_t seed);

}  // namespace spv2wgsl::fuzz

#endif  // SPV2WGSL_FUZZERS_MUTATOR_H_
