#include "legalize/kernel/constant_image.h"

#include <algorithm>
#include <optional>

#include "legalize/kernel/places.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Compilers fold a constant address to a cast of an access chain.
constexpr int kMaxOperations = 8;

// The offset that an OpSpecConstantOp access chain adds.
std::optional<uint64_t> ChainOffset(const Source& in, const spirv::Instruction& chain) {
  uint64_t offset = 0;
  Id type = in.Pointee(chain[1]);
  bool descends = !HasElementIndex(static_cast<spv::Op>(chain[0]));
  for (const Id id : chain.From(2)) {
    const std::optional<uint64_t> index = in.Integer(id);
    if (!index) return std::nullopt;
    const Shape& shape = in.shape(type);
    if (descends && *index < shape.members.size()) {
      offset += shape.offsets[*index];
      type = shape.members[*index];
    } else {
      if (descends) type = shape.element;
      offset += *index * in.shape(type).size;
    }
    descends = true;
  }
  return offset;
}

std::optional<uint64_t> Evaluate(const Source& in,
                                 const absl::flat_hash_map<Id, uint32_t>& addresses, Id constant) {
  if (in[constant].op == OpConstantTrue) return 1;
  if (const std::optional<uint64_t> number = in.Integer(constant)) return number;
  uint64_t offset = 0;
  for (int i = 0; i < kMaxOperations && in[constant].op == OpSpecConstantOp; ++i) {
    const auto op = static_cast<spv::Op>(in[constant][0]);
    if (IsAccessChain(op)) {
      const std::optional<uint64_t> step = ChainOffset(in, in[constant]);
      if (!step) return std::nullopt;
      offset += *step;
    } else if (op != OpBitcast && op != OpPtrCastToGeneric) {
      return std::nullopt;
    }
    constant = in[constant][1];
  }
  const auto variable = addresses.find(constant);
  if (variable == addresses.end()) return std::nullopt;
  return static_cast<uint32_t>(variable->second + offset);
}

}  // namespace

void WriteImage(Source& in, const absl::flat_hash_map<Id, uint32_t>& addresses, Id constant,
                std::span<uint8_t> bytes) {
  const spirv::Instruction& definition = in[constant];
  const spv::Op op = definition.op;
  const Shape& shape = in.ShapeOf(constant);
  if (op == OpConstantNull || op == OpUndef || op == OpConstantFalse) return;
  if (shape.size == 0 || shape.size > bytes.size()) return;
  if (op == OpConstantComposite || op == OpSpecConstantComposite) {
    for (size_t i = 0; i < definition.size; ++i) {
      const size_t offset =
          i < shape.offsets.size() ? shape.offsets[i] : i * in.shape(shape.element).size;
      WriteImage(in, addresses, definition.words[i], bytes.subspan(std::min(offset, bytes.size())));
    }
  } else if (const std::optional<uint64_t> value = Evaluate(in, addresses, constant)) {
    for (uint32_t i = 0; i < std::min(shape.size, 8U); ++i) {
      bytes[i] = static_cast<uint8_t>(*value >> (8 * i));
    }
  } else {
    in.Refuse("A constant expression in a variable's initializer",
              "Assign the value in the kernel.");
  }
}

}  // namespace spv2wgsl::legalize::kernel
