#include "interface/slots.h"

#include <algorithm>
#include <map>

namespace spv2wgsl::interface {
namespace {

constexpr uint32_t kMaxBindings = 1000;  // WebGPU's maxBindingsPerBindGroup.
constexpr Slot kPushConstantSlot = {0, 999};
constexpr Slot kDrawParameterSlot = {0, 998};
constexpr uint32_t kFirstElementBinding = 100;
constexpr uint32_t kElementsPerBinding = 16;
constexpr uint32_t kSecondViewOffset = 50;

struct Wish {
  Slot slot;
  bool fixed;  // The module or an option named it, so it cannot move.
};

Wish WishOf(const Options& options, const Binding& binding) {
  if (binding.role == Role::kPushConstants) {
    return {options.push_constant_slot.value_or(kPushConstantSlot),
            options.push_constant_slot.has_value()};
  }
  if (binding.role == Role::kDrawParameters) {
    return {options.draw_parameter_slot.value_or(kDrawParameterSlot),
            options.draw_parameter_slot.has_value()};
  }
  const ResourceOptions* own = OptionsFor(options, binding.original);
  const bool second_view = binding.role == Role::kComparisonSampler || binding.role == Role::kAlias;
  const uint32_t extra = second_view ? kSecondViewOffset : 0;
  if (own != nullptr && binding.split && own->sampler_to) {
    return {{own->sampler_to->group, own->sampler_to->binding + binding.element + extra},
            !second_view};
  }
  const bool moved = own != nullptr && own->to;
  Slot slot = moved ? *own->to : binding.original;
  if (moved) {
    slot.binding += binding.element;
  } else if (binding.element != 0) {
    slot.binding = kFirstElementBinding + kElementsPerBinding * slot.binding + binding.element;
  }
  slot.binding += extra;

  const SamplerRule rule = options.sampler_rule;
  if (rule == SamplerRule::kAfterTexture || rule == SamplerRule::kBeforeTexture) {
    const bool odd = rule == SamplerRule::kAfterTexture ? binding.kind == BindingKind::kSampler
                                                        : binding.kind == BindingKind::kTexture;
    if (!moved) {
      slot.binding = 2 * slot.binding + (odd ? 1 : 0);
    } else if (binding.split) {
      slot.binding += odd ? 1 : -1;
    }
  } else if (binding.split && rule == SamplerRule::kGroup) {
    slot.group += options.sampler_group_offset;
  } else if (binding.split) {
    slot.binding += options.sampler_offset;
  }
  return {slot, !binding.split && !second_view && (moved || binding.element == 0)};
}

// Whether the two stand for one descriptor, as entry points that are never used together may.
bool MayShare(const Binding& a, const Binding& b) {
  const auto declared = [](const Binding& binding) {
    return binding.role != Role::kPushConstants && binding.role != Role::kDrawParameters;
  };
  if (!declared(a) || !declared(b)) return a.role == b.role;
  return a.original == b.original && a.element == b.element && a.split == b.split &&
         (a.role == Role::kComparisonSampler) == (b.role == Role::kComparisonSampler) &&
         a.role != Role::kAlias && b.role != Role::kAlias;
}

std::string Describe(Slot slot) { return Cat("group ", slot.group, ", binding ", slot.binding); }

}  // namespace

const ResourceOptions* OptionsFor(const Options& options, Slot slot) {
  const auto found = std::find_if(options.resources.begin(), options.resources.end(),
                                  [&](const ResourceOptions& own) { return own.from == slot; });
  return found != options.resources.end() ? &*found : nullptr;
}

void AssignSlots(Environment& env, std::span<Binding> bindings, std::span<const Slot> reserved) {
  std::map<Slot, const Binding*> taken;
  std::map<uint32_t, uint32_t> searched_down_to;  // By group.
  const auto take = [&](Binding& binding, Slot slot) {
    taken.try_emplace(slot, &binding);
    binding.symbol->group = slot.group;
    binding.symbol->binding = slot.binding;
  };
  const auto holder = [&](const Binding& binding, Slot slot) {
    const auto found = taken.find(slot);
    return found == taken.end() || (found->second != nullptr && MayShare(*found->second, binding))
               ? taken.end()
               : found;
  };

  std::vector<std::pair<Binding*, Slot>> movable;
  for (Binding& binding : bindings) {
    const Wish wish = WishOf(env.options, binding);
    env.at = &env.module[binding.variable];
    if (!wish.fixed) {
      movable.emplace_back(&binding, wish.slot);
      continue;
    }
    if (const auto other = holder(binding, wish.slot); other != taken.end()) {
      env.Error("binding-clash",
                Cat("'", binding.symbol->name, "' and '", other->second->symbol->name,
                    "' both go to ", Describe(wish.slot)),
                "move one of them with the option resources");
    } else if (wish.slot.group > INT32_MAX || wish.slot.binding > INT32_MAX) {
      env.Unsupported(Describe(wish.slot), "move the resource with the option resources");
    }
    take(binding, wish.slot);
  }
  if (movable.empty()) return;

  for (const Slot slot : reserved) {
    Binding unused;
    unused.original = slot;
    taken.try_emplace(WishOf(env.options, unused).slot, nullptr);
  }
  std::vector<std::pair<Binding*, Slot>> displaced;
  for (const auto& [binding, slot] : movable) {
    if (slot.binding < kMaxBindings && holder(*binding, slot) == taken.end()) {
      take(*binding, slot);
    } else {
      displaced.emplace_back(binding, slot);
    }
  }
  for (const auto& [binding, wished] : displaced) {
    env.at = &env.module[binding->variable];
    uint32_t& next =
        searched_down_to.try_emplace(wished.group, kDrawParameterSlot.binding).first->second;
    while (next != 0 && taken.contains({wished.group, --next})) continue;
    const Slot slot = {wished.group, next};
    if (taken.contains(slot) || slot.group > INT32_MAX) {
      return env.Unsupported(
          Cat("more than ", kMaxBindings, " bindings in a group"),
          "use an array texture or one large buffer in place of an array of resources");
    }
    env.Warning("binding-moved",
                Cat("'", binding->symbol->name, "' goes to ", Describe(slot), ", because ",
                    Describe(wished),
                    wished.binding < kMaxBindings ? " is taken" : " is past WebGPU's limit"),
                "another stage may choose differently; name a slot in the options");
    take(*binding, slot);
  }
}

}  // namespace spv2wgsl::interface
