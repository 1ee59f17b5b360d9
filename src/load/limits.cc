#include "load/limits.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;

// Declarations share their parts, so a few lines can describe something exponentially large.
class DeclarationSizes {
 public:
  explicit DeclarationSizes(Id bound) : sizes_(bound) {}

  void Visit(const spirv::Instruction& in) {
    switch (in.op) {
      case Op::OpTypeArray:
        longest_array = std::max(longest_array, Get(in[2]).value);
        [[fallthrough]];
      case Op::OpTypeRuntimeArray:
        return AddType(in[0], in.From(1).first(in.size > 1 ? 1 : 0), 1);
      case Op::OpTypeStruct:
        return AddType(in[0], in.From(1), 1);
      case Op::OpTypePointer:
        return AddType(in[0], in.From(2), Get(in[2]).is_pointer ? 1 : 0, true);
      case Op::OpConstant:
      case Op::OpSpecConstant:
        return Set(in[1], {.value = in[2] | uint64_t{in[3]} << 32});
      case Op::OpConstantComposite:
      case Op::OpSpecConstantComposite: {
        const Size size = Sum(in.From(2));
        largest_constant = std::max(largest_constant, size.leaves);
        return Set(in[1], size);
      }
      default:
        return;
    }
  }

  uint32_t deepest_type = 0;
  uint32_t largest_type = 0;
  uint32_t largest_constant = 0;
  uint64_t longest_array = 0;

 private:
  struct Size {
    uint64_t value = 0;
    uint32_t leaves = 1;  // An array type counts its element once.
    uint32_t depth : 31 = 0;
    uint32_t is_pointer : 1 = 0;
  };

  Size Get(Id id) const { return id < sizes_.size() ? sizes_[id] : Size(); }

  void Set(Id id, Size size) {
    if (id < sizes_.size()) sizes_[id] = size;
  }

  Size Sum(std::span<const Id> parts) const {
    Size sum;
    uint64_t leaves = 0;
    for (const Id part : parts) {
      const Size size = Get(part);
      leaves += size.leaves;
      if (size.depth > sum.depth) sum.depth = size.depth;
    }
    sum.leaves = static_cast<uint32_t>(std::clamp<uint64_t>(leaves, 1, UINT32_MAX));
    return sum;
  }

  void AddType(Id id, std::span<const Id> parts, uint32_t levels, bool is_pointer = false) {
    Size size = Sum(parts);
    size.depth += levels;
    size.is_pointer = is_pointer ? 1 : 0;
    if (is_pointer) size.leaves = 1;
    deepest_type = std::max<uint32_t>(deepest_type, size.depth);
    largest_type = std::max(largest_type, size.leaves);
    Set(id, size);
  }

  std::vector<Size> sizes_;
};

}  // namespace

bool CheckLimit(std::string_view what, uint64_t value, std::string_view name, uint64_t limit,
                Diagnostics& diagnostics, Origin at) {
  if (value <= limit) return true;
  diagnostics.Error("limit", at,
                    absl::StrCat(std::string(what), " is ", value, ", over the limit ",
                                 std::string(name), " of ", limit),
                    absl::StrCat("if you trust the module, raise limits.", std::string(name)));
  return false;
}

bool CheckModuleSize(uint64_t bytes, const Limits& limits, Diagnostics& diagnostics) {
  return CheckLimit("the size in bytes", bytes, "module_bytes", limits.module_bytes, diagnostics);
}

bool CheckDeclarations(std::span<const uint32_t> words, const Limits& limits,
                       Diagnostics& diagnostics) {
  const Id bound = words[spirv::kBoundWord];
  if (!CheckLimit("the id bound", bound, "id_bound", limits.id_bound, diagnostics)) return false;
  DeclarationSizes sizes(bound);
  spirv::ForEachRawInstruction(words, [&](const spirv::Instruction& in) { sizes.Visit(in); });
  return CheckLimit("the nesting of a type", sizes.deepest_type, "type_depth", limits.type_depth,
                    diagnostics) &&
         CheckLimit("the length of an array", sizes.longest_array, "array_length",
                    limits.array_length, diagnostics) &&
         CheckLimit("the number of scalars in a constant", sizes.largest_constant,
                    "constant_scalars", limits.constant_scalars, diagnostics) &&
         CheckLimit("the number of members in a type, counting nested ones,", sizes.largest_type,
                    "constant_scalars", limits.constant_scalars, diagnostics);
}

}  // namespace spv2wgsl::load
