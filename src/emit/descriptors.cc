#include "emit/descriptors.h"

#include <algorithm>
#include <array>

namespace spv2wgsl::emit {

void DeclareBindings(Context& context) {
  using wgsl::SymbolKind;
  constexpr SymbolKind kKindOfSpace[] = {SymbolKind::kStorage, SymbolKind::kReadOnlyStorage,
                                         SymbolKind::kUniform, SymbolKind::kImmediate,
                                         SymbolKind::kHandle};
  const interface::Plan& plan = context.plan;
  Arena& arena = context.builder.arena();
  context.bindings = arena.NewArray<wgsl::Symbol*>(plan.bindings.size());
  for (size_t i = 0; i < plan.bindings.size(); ++i) {
    const interface::Binding& binding = plan.bindings[i];
    context.bindings[i] = context.builder.Named(kKindOfSpace[static_cast<size_t>(binding.space)],
                                                binding.name, binding.type);
    context.bindings[i]->used = binding.is_kept;
    context.has_resource_arrays |= binding.element != 0;
  }
  const auto reference = [&](std::optional<uint32_t> binding) {
    return binding ? context.bindings[*binding]->reference : nullptr;
  };
  context.resources = arena.NewArray<Resource>(plan.resources.size());
  for (const interface::Resource* resource : plan.resources) {
    const std::span<Descriptor> descriptors =
        arena.NewArray<Descriptor>(resource->descriptors.size());
    std::ranges::transform(resource->descriptors, descriptors.begin(),
                           [&](const interface::Descriptor& planned) {
                             return Descriptor{reference(planned.main), reference(planned.sampler),
                                               reference(planned.comparison_sampler)};
                           });
    context.resources[resource->index] = {resource, descriptors};
  }
  context.has_twins = std::ranges::any_of(
      plan.entries, [](const interface::Entry& entry) { return !entry.twins.empty(); });
}

const Resource* FindResource(const Context& context, Id variable, uint32_t view) {
  for (const auto* resources : {&context.plan.entries[view].twins, &context.plan.resource_of}) {
    if (const auto found = resources->find(variable); found != resources->end())
      return &context.resources[found->second->index];
  }
  return nullptr;
}

DescriptorChoice ChooseDescriptor(Body& body, const Pointer& pointer) {
  DescriptorChoice choice;
  uint64_t element = 0;
  for (Id type = pointer.type; spirv::IsArray(body.module[type]);
       type = ElementOf(body.module[type])) {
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

namespace {

// The operands through which `inst` may reach a buffer or an image, as pointers.
std::array<const Pointer*, 2> PointersOf(Body& body, const Instruction& inst) {
  if (inst.op == spv::Op::OpLoad && spirv::IsOpaque(body.module, inst.type)) return {};
  if (inst.op == spv::Op::OpExtInst) {
    const std::span<const Id> operands = As<spirv::ExtInst>(inst).operands;
    return {operands.size() > 1 ? body.ValueOf(operands[1]).pointer : nullptr};
  }
  const Value& first = body.ValueOf(As<spirv::Unary>(inst).operand);
  if (inst.op == spv::Op::OpCopyMemory)
    return {first.pointer, body.ValueOf(As<spirv::CopyMemory>(inst).from).pointer};
  return {first.pointer,
          spirv::IsSample(inst.op) || spirv::IsGather(inst.op) ? first.sampler : nullptr};
}

OpenIndex FindOpenIndex(Body& body, const Instruction& inst) {
  for (const Pointer* pointer : PointersOf(body, inst)) {
    if (pointer == nullptr || pointer->resource == nullptr) continue;
    if (const OpenIndex open = ChooseDescriptor(body, *pointer).open; open.index != nullptr)
      return open;
  }
  return {};
}

}  // namespace

void EmitForEachElement(Body& body, const Instruction& inst, Handler emit) {
  const OpenIndex open = FindOpenIndex(body, inst);
  if (open.index == nullptr) return emit(body, inst);
  const Expr* result =
      inst.type != 0 ? body.Temporary(body.TypeOf(inst.type), body.module.Name(inst.id)) : nullptr;
  wgsl::Stmt* choice = body.Add(wgsl::StmtKind::kSwitch, open.index);
  for (uint32_t i = 0; i < open.count && !body.env.Exhausted(); ++i) {
    wgsl::Stmt* clause = choice->body.Append(body.builder.Statement(wgsl::StmtKind::kCase));
    const Expr* selector = i + 1 < open.count ? body.builder.Literal(open.index->type, i) : nullptr;
    clause->selectors = body.builder.arena().Copy<const Expr*>({&selector, 1});
    body.chosen_elements.emplace_back(open.index, i);
    body.In(clause->body, [&] {
      EmitForEachElement(body, inst, emit);
      if (result != nullptr) body.Assign(result, body.Get(inst.id));
    });
    body.chosen_elements.pop_back();
  }
  if (result != nullptr) body.ValueOf(inst.id).expr = body.Let(result);
}

}  // namespace spv2wgsl::emit
