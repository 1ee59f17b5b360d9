// Reads a binary module's instructions straight from its words, before anything has parsed it.
#ifndef SPV2WGSL_SPIRV_WORDS_H_
#define SPV2WGSL_SPIRV_WORDS_H_

#include <cstdint>
#include <span>

#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

inline constexpr size_t kVersionWord = 1;
inline constexpr size_t kBoundWord = 3;
inline constexpr size_t kHeaderWords = 5;

// An instruction's length has 16 bits, and counts its opcode, type and id.
inline constexpr uint32_t kMaxConstituents = UINT16_MAX - 3;

constexpr uint32_t VersionWord(uint32_t minor) { return 0x10000 | minor << 8; }

constexpr uint32_t FirstWord(spv::Op op, size_t word_count) {
  return static_cast<uint32_t>(word_count << spv::WordCountShift) | static_cast<uint32_t>(op);
}

inline void SwapBytes(std::span<uint32_t> words) {
  for (uint32_t& w : words) w = w << 24 | (w & 0xFF00) << 8 | (w >> 8 & 0xFF00) | w >> 24;
}

// Calls `visit` with each instruction. No grammar is consulted, so `type` and `id` are 0 and
// `words` holds every word after the opcode. Returns the offset at which it stopped: the module's
// size, unless an instruction is empty or runs past the end.
template <typename Visitor>
size_t ForEachRawInstruction(std::span<const uint32_t> module, Visitor visit) {
  size_t at = kHeaderWords;
  while (at < module.size()) {
    const uint32_t count = module[at] >> spv::WordCountShift;
    if (count == 0 || count > module.size() - at) break;
    visit(Instruction{.op = static_cast<spv::Op>(module[at] & spv::OpCodeMask),
                      .size = count - 1,
                      .words = module.data() + at + 1});
    at += count;
  }
  return at;
}

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_WORDS_H_
