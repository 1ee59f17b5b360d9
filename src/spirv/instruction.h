// One instruction, as a view of words that something else owns.
#ifndef SPV2WGSL_SPIRV_INSTRUCTION_H_
#define SPV2WGSL_SPIRV_INSTRUCTION_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/unified1/spirv.hpp11"
#include "support/origin.h"

namespace spv2wgsl {

using Id = uint32_t;

namespace spirv {

// An operand that does not exist reads as 0. views.h gives operands names.
struct Instruction {
  spv::Op op = spv::Op::OpNop;
  Id type = 0;
  Id id = 0;
  uint32_t size = 0;                // The number of words after the result type and id.
  const uint32_t* words = nullptr;  // Those words.
  Origin origin;                    // The user's instruction that this one is, or stands for.

  uint32_t operator[](uint32_t index) const { return index < size ? words[index] : 0; }

  std::span<const uint32_t> From(uint32_t index) const {
    return index < size ? std::span(words + index, size - index) : std::span<const uint32_t>();
  }

  // The literal string that starts at word `index`. It takes `size() / 4 + 1` words.
  std::string_view String(uint32_t index) const {
    if (index >= size) return {};
    const std::string_view bytes(reinterpret_cast<const char*>(words + index),
                                 size_t{size - index} * 4);
    return bytes.substr(0, bytes.find('\0'));
  }
};

// An enumerant as an operand.
template <typename Enum>
constexpr uint32_t Word(Enum value) {
  return static_cast<uint32_t>(value);
}

// "OpIAdd", "PointSize" and so on, as the specification spells them, or "Unknown".
std::string_view NameOf(spv::Op op);
std::string_view NameOf(spv::BuiltIn builtin);
std::string_view NameOf(spv::StorageClass storage);
std::string_view NameOf(spv::ExecutionModel model);
std::string_view NameOf(spv::ExecutionMode mode);
std::string_view NameOf(spv::Decoration decoration);
std::string_view NameOf(spv::Capability capability);
std::string_view NameOf(spv::ImageFormat format);

}  // namespace spirv
}  // namespace spv2wgsl

#endif  // SPV2WGSL_SPIRV_INSTRUCTION_H_
