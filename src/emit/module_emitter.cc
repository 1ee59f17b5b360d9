#include "emit/module_emitter.h"

#include <algorithm>

#include "emit/constants.h"
#include "emit/entry_point.h"
#include "emit/execution_modes.h"
#include "emit/function_emitter.h"
#include "emit/hidden_zero.h"

namespace spv2wgsl::emit {

void ModuleEmitter::Emit() {
  interface::Environment& env = context_.env;
  // A call graph that is recursive or incomplete cannot be walked.
  if (context_.usage.entries().empty() || !context_.usage.is_sound()) return;

  // Names are claimed in the order of how much a host depends on them.
  absl::InlinedVector<wgsl::Function*, 2> entries;
  for (const interface::EntryUsage& entry : context_.usage.entries()) {
    entries.push_back(&env.builder.NewFunction(entry.entry->name, nullptr));
    entries.back()->stage = entry.stage;
  }
  context_.order.CheckImages();
  DeclareSpecializationConstants(context_);
  context_.resources = &resources_.emplace(env, context_.usage, context_.types);
  context_.has_resource_arrays =
      std::any_of(resources_->bindings().begin(), resources_->bindings().end(),
                  [](const interface::Binding& binding) { return binding.element != 0; });

  for (size_t i = 0; i < entries.size(); ++i)
    EmitEntryPoint(context_.usage.entries()[i], *entries[i]);
  // Emitting an instance may add others.
  std::vector<const Instance*> callees;
  while (callees.size() < context_.instances.size() && !env.Exhausted()) {
    EmitInstance(*callees.emplace_back(&context_.instances[callees.size()]));
  }
  resources_->AssignSlots();

  std::stable_sort(callees.begin(), callees.end(), [&](const Instance* a, const Instance* b) {
    return context_.usage.OfFunction(a->source).order < context_.usage.OfFunction(b->source).order;
  });
  std::vector<wgsl::Function*>& order = env.builder.module().order;
  for (const Instance* callee : callees) order.push_back(callee->function);
  order.insert(order.end(), entries.begin(), entries.end());
  SetHiddenZero(env.builder);
}

void ModuleEmitter::EmitEntryPoint(const interface::EntryUsage& entry, wgsl::Function& function) {
  Body body(context_, function);
  EntryPoint signature(body, entry);
  EmitBody(body, context_.env.module.IndexOf(entry.entry->function));
  interface::EntryRecord& record =
      entries_.emplace_back(interface::EntryRecord{&function, entry.entry->name});
  signature.Describe(record);
  ApplyExecutionModes(body, entry, record);
}

void ModuleEmitter::EmitInstance(const Instance& instance) {
  Body body(context_, *instance.function);
  body.view = instance.view;
  const spirv::Function& source = body.module.functions()[instance.source];
  for (size_t i = 0; i < source.parameters.size(); ++i)
    body.ValueOf(source.parameters[i].id) = instance.arguments[i];
  const auto& inputs = context_.usage.OfFunction(instance.source).passed_inputs;
  for (size_t i = 0; i < inputs.size(); ++i)
    body.varyings[{inputs[i], spirv::Module::kNoMember}] = instance.inputs[i];
  EmitBody(body, instance.source);
}

void ModuleEmitter::EmitBody(Body& body, uint32_t source) {
  FunctionEmitter(body, context_.graphs[source]).Emit();
  const spirv::Function& function = body.module.functions()[source];
  for (const Instruction& parameter : function.parameters) body.ValueOf(parameter.id) = {};
  for (const spirv::Block& block : function.blocks) {
    for (const Instruction& inst : block.body) body.ValueOf(inst.id) = {};
  }
}

std::string ModuleEmitter::Reflect(bool from_kernel) {
  return interface::Reflect(context_.env, context_.specialization, context_.types,
                            *context_.resources, entries_, context_.overrides, from_kernel);
}

}  // namespace spv2wgsl::emit
