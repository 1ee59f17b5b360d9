#include "spirv/printer.h"

#include "spirv-tools/libspirv.hpp"
#include "spirv/words.h"

namespace spv2wgsl::spirv {
namespace {

template <typename Visitor>
void ForEachInBinary(const Module& module, Visitor visit) {
  for (size_t i = 0; i < kSectionCount; ++i) {
    for (const Instruction& inst : module.section(static_cast<Section>(i))) visit(inst);
  }
  for (const Function& function : module.functions()) {
    for (const Instruction& inst : function.instructions) visit(inst);
    visit(Instruction{.op = spv::Op::OpFunctionEnd, .origin = function.definition->origin});
  }
}

}  // namespace

std::vector<uint32_t> ToBinary(const Module& module) {
  std::vector<uint32_t> words = {spv::MagicNumber, module.version(), 0, module.bound(), 0};
  words.reserve(module.instructions().size() * 6);
  ForEachInBinary(module, [&](const Instruction& inst) {
    const size_t start = words.size();
    words.push_back(0);
    if (inst.type != 0) words.push_back(inst.type);
    if (inst.id != 0) words.push_back(inst.id);
    words.insert(words.end(), inst.words, inst.words + inst.size);
    words[start] = FirstWord(inst.op, words.size() - start);
  });
  return words;
}

Origin OriginInBinary(const Module& module, size_t number) {
  Origin origin;
  ForEachInBinary(module, [&](const Instruction& inst) {
    if (--number == 0) origin = inst.origin;
  });
  return origin;
}

std::optional<std::string> Print(const Module& module) {
  std::string text;
  const bool printed =
      spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
          .Disassemble(ToBinary(module), &text,
                       SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT);
  return printed ? std::optional(text) : std::nullopt;
}

}  // namespace spv2wgsl::spirv
