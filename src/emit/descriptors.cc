#include "emit/descriptors.h"

#include <algorithm>

namespace spv2wgsl::emit {

DescriptorChoice ChooseDescriptor(Body& body, const Pointer& pointer) {
  DescriptorChoice choice;
  uint64_t element = 0;
  for (Id type = pointer.type; interface::IsArray(body.module[type]); type = body.module[type][0]) {
    if (choice.indices_used == pointer.indices.size()) return choice;
    const Expr* index = pointer.indices[choice.indices_used++];
    const uint32_t count = std::max(body.context.types.PartCount(type), 1U);
    const auto chosen =
        std::find_if(body.chosen_elements.begin(), body.chosen_elements.end(),
                     [&](const auto& each) { return wgsl::Same(each.first, index); });
    uint32_t position = 0;
    if (const Expr* known = wgsl::LookThrough(index); known->Is(wgsl::ExprKind::kLiteral)) {
      position = known->bits;
    } else if (chosen != body.chosen_elements.end()) {
      position = chosen->second;
    } else if (choice.open.index == nullptr && count > 1) {
      choice.open = {index, count};
    }
    element = element * count + std::min(position, count - 1);
  }
  const auto descriptors = pointer.resource->descriptors;
  choice.descriptor = &descriptors[std::min<uint64_t>(element, descriptors.size() - 1)];
  return choice;
}

OpenIndex FindOpenIndex(Body& body, const Instruction& inst) {
  if (inst.op == spv::Op::OpLoad && interface::IsOpaque(body.module, inst.type)) return {};
  const Value& first = body.ValueOf(inst[inst.op == spv::Op::OpExtInst ? 3 : 0]);
  const bool samples =
      inst.op >= spv::Op::OpImageSampleImplicitLod && inst.op <= spv::Op::OpImageDrefGather;
  const Pointer* second =
      inst.op == spv::Op::OpCopyMemory ? body.ValueOf(inst[1]).pointer : nullptr;
  for (const Pointer* pointer : {first.pointer, samples ? first.sampler : second}) {
    if (pointer == nullptr || pointer->resource == nullptr) continue;
    if (const OpenIndex open = ChooseDescriptor(body, *pointer).open; open.index != nullptr)
      return open;
  }
  return {};
}

}  // namespace spv2wgsl::emit
