#include "emit/module_emitter.h"

#include <algorithm>
#include <vector>

#include "emit/constants.h"
#include "emit/descriptors.h"
#include "emit/entry_point.h"
#include "emit/function_emitter.h"
#include "emit/hidden_zero.h"

namespace spv2wgsl::emit {
namespace {

void EmitBody(Body& body, uint32_t source) {
  FunctionEmitter(body, body.context.graphs[source]).Emit();
  for (const Instruction& inst : body.module.functions()[source].instructions)
    body.ValueOf(inst.id) = {};
}

void EmitEntryPoint(Context& context, const interface::Entry& entry, wgsl::Function& function) {
  Body body(context, function);
  EntryPoint signature(body, entry);
  EmitBody(body, body.module.IndexOf(entry.usage->entry->function));
}

void EmitInstance(Context& context, const Instance& instance) {
  Body body(context, *instance.function);
  body.view = instance.view;
  const spirv::Function& source = body.module.functions()[instance.source];
  for (size_t i = 0; i < source.parameters.size(); ++i)
    body.ValueOf(source.parameters[i].id) = instance.arguments[i];
  const auto& inputs = context.usage.OfFunction(instance.source).passed_inputs;
  for (size_t i = 0; i < inputs.size(); ++i)
    body.varyings[{inputs[i], spirv::Module::kNoMember}] = instance.inputs[i];
  EmitBody(body, instance.source);
}

}  // namespace

Declarations EmitModule(interface::Interface& interface, std::span<const cfg::Graph> graphs,
                        const legalize::Notes& notes, wgsl::Builder& builder) {
  const interface::Plan& plan = interface.plan;
  if (plan.entries.empty()) return {};
  Context context(interface, builder, graphs, notes);
  context.order.CheckImages();
  DeclareSpecializationConstants(context);
  DeclareBindings(context);

  const std::span<wgsl::Function*> entries =
      builder.arena().NewArray<wgsl::Function*>(plan.entries.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    const interface::Entry& entry = plan.entries[i];
    entries[i] =
        &builder.Define(builder.Named(wgsl::SymbolKind::kFunction, entry.name, entry.result));
    EmitEntryPoint(context, entry, *entries[i]);
  }
  // Emitting an instance may add others.
  std::vector<const Instance*> callees;
  while (callees.size() < context.instances.size() && !context.env.Exhausted())
    EmitInstance(context, *callees.emplace_back(&context.instances[callees.size()]));

  std::stable_sort(callees.begin(), callees.end(), [&](const Instance* a, const Instance* b) {
    return context.usage.OfFunction(a->source).order < context.usage.OfFunction(b->source).order;
  });
  std::vector<wgsl::Function*>& order = builder.module().order;
  for (const Instance* callee : callees) order.push_back(callee->function);
  order.insert(order.end(), entries.begin(), entries.end());
  SetHiddenZero(builder);
  builder.module().extensions = context.env.extensions;
  return {entries, context.bindings};
}

void ApplySlots(const interface::Plan& plan, const Declarations& declarations) {
  for (size_t i = 0; i < plan.bindings.size(); ++i) {
    if (plan.bindings[i].space == interface::Space::kImmediate) continue;
    declarations.bindings[i]->group = plan.bindings[i].slot.group;
    declarations.bindings[i]->binding = plan.bindings[i].slot.binding;
  }
}

}  // namespace spv2wgsl::emit
