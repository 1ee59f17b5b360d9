#include "legalize/producers/kernel/constant_image.h"

#include <algorithm>
#include <optional>

#include "legalize/producers/kernel/places.h"
#include "spirv/constant_folder.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Compilers fold a constant address to a cast of an access chain.
constexpr int kMaxOperations = 8;

// An index is signed, whatever its width.
std::optional<uint64_t> Index(const Source& in, Id id) {
  const std::optional<uint64_t> bits = in.Integer(id);
  if (!bits) return std::nullopt;
  return spirv::Extend(*bits, std::clamp(in.ShapeOfValue(id).bits, 8U, 64U), /*is_signed=*/true);
}

// The offset that an access chain adds.
std::optional<uint64_t> ChainOffset(const Source& in, const spirv::AccessChain& chain) {
  Id type = in.Pointee(chain.base);
  const std::optional<uint64_t> element = chain.element != 0 ? Index(in, chain.element) : 0;
  if (!element) return std::nullopt;
  uint64_t offset = *element * in.shape(type).size;
  for (const Id id : chain.indices) {
    const std::optional<uint64_t> index = Index(in, id);
    if (!index) return std::nullopt;
    const Shape& shape = in.shape(type);
    const bool is_member = *index < shape.members.size();
    type = is_member ? shape.members[*index] : shape.element;
    offset += is_member ? shape.offsets[*index] : *index * in.shape(type).size;
  }
  return offset;
}

std::optional<uint64_t> Evaluate(const Source& in,
                                 const absl::flat_hash_map<Id, uint32_t>& addresses, Id constant) {
  if (in[constant].op == OpConstantTrue) return 1;
  if (const std::optional<uint64_t> number = in.Integer(constant)) return number;
  uint64_t offset = 0;
  for (int i = 0; i < kMaxOperations && in[constant].op == OpSpecConstantOp; ++i) {
    const spirv::Instruction operation = As<spirv::SpecConstantOp>(in[constant]).operation;
    const auto chain = As<spirv::AccessChain>(operation);  // A cast has a base too.
    if (IsAnyAccessChain(operation.op)) {
      const std::optional<uint64_t> step = ChainOffset(in, chain);
      if (!step) return std::nullopt;
      offset += *step;
    } else if (!IsOneOf(operation.op, OpBitcast, OpPtrCastToGeneric)) {
      return std::nullopt;
    }
    constant = chain.base;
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
  const Shape& shape = in.ShapeOfValue(constant);
  if (spirv::IsZeroConstant(op)) return;
  if (shape.size == 0 || shape.size > bytes.size()) return;
  if (spirv::IsCompositeConstant(op)) {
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
              "assign the value in the kernel");
  }
}

}  // namespace spv2wgsl::legalize::kernel
