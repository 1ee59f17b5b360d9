#include "interface/slots.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "target/limits.h"

namespace spv2wgsl::interface {
namespace {

constexpr uint32_t kMaxBindings = target::kBindingsPerGroup.by_default;
constexpr Slot kPushConstantSlot = {0, 999};
constexpr Slot kDrawParameterSlot = {0, 998};
constexpr uint32_t kFirstElementBinding = 100;
constexpr uint32_t kElementsPerBinding = 16;
constexpr uint32_t kSecondViewOffset = 50;

// Where a resource goes that cannot have its usual slot: the highest free binding of a range.
struct Range {
  uint32_t highest;
  uint32_t lowest;

  // The other stage keeps clear of these, which are more than a stage is likely to move.
  bool StartsWith(Slot slot) const {
    return slot.binding <= highest && highest - slot.binding < 48;
  }
};
constexpr Range kVertexRange = {499, 0};
constexpr Range kFragmentRange = {997, 500};
constexpr Range kComputeRange = {997, 0};

struct Wish {
  Slot slot;
  bool fixed;  // The module or an option named it, so it cannot move.
  // It is also the usual slot of something else that we add, which another stage may have.
  bool ambiguous = false;
};

struct Claim {
  Binding* binding;
  Wish wish;
  bool in_vertex = false;
  bool in_fragment = false;
  bool in_compute = false;

  bool IsUsed() const { return in_vertex || in_fragment || in_compute; }
};

bool IsSecondView(const Binding& binding) {
  return binding.role == Role::kComparisonSampler || binding.role == Role::kAlias;
}

// For a resource that no option moves. `usual` is its binding before the rule for samplers.
bool IsAmbiguous(const Options& options, const Binding& binding, uint32_t usual) {
  if (binding.element >= kElementsPerBinding) return true;
  if (IsSecondView(binding)) return usual > kFirstElementBinding;
  // An element of an array of samplers, among the samplers of combined ones.
  return binding.element != 0 && binding.kind == BindingKind::kSampler && !binding.split &&
         options.sampler_rule == SamplerRule::kOffset && usual >= options.sampler_offset &&
         usual - options.sampler_offset < options.sampler_offset;
}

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
  const bool second_view = IsSecondView(binding);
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
  const bool ambiguous = !moved && IsAmbiguous(options, binding, slot.binding);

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
  return {slot, !binding.split && !second_view && (moved || binding.element == 0), ambiguous};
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

std::vector<Claim> ClaimsOf(const Options& options, Plan& plan) {
  std::vector<Claim> claims;
  claims.reserve(plan.bindings.size());
  for (Binding& binding : plan.bindings) {
    if (binding.space != Space::kImmediate) claims.push_back({&binding, WishOf(options, binding)});
  }
  return claims;
}

// Another stage may use what this one only declares.
std::vector<Slot> SlotsOfUnused(const Options& options, const Plan& plan) {
  std::vector<Slot> slots;
  for (const Slot slot : plan.unused_slots)
    slots.push_back(WishOf(options, {.original = slot}).slot);
  return slots;
}

bool CanAllBeGranted(std::span<const Claim> claims, std::vector<Slot> slots) {
  for (const Claim& claim : claims) {
    const Wish& wish = claim.wish;
    if (wish.ambiguous || wish.slot.binding >= kMaxBindings ||
        wish.slot.group > target::kMaxSlotNumber)
      return false;
    if (kVertexRange.StartsWith(wish.slot) || kFragmentRange.StartsWith(wish.slot)) return false;
    slots.push_back(wish.slot);
  }
  std::sort(slots.begin(), slots.end());
  return std::adjacent_find(slots.begin(), slots.end()) == slots.end();
}

void FindStages(const Plan& plan, std::span<Claim> claims) {
  for (const Entry& entry : plan.entries) {
    for (Claim& claim : claims) {
      const auto index = static_cast<uint32_t>(claim.binding - plan.bindings.data());
      if (!claim.binding->is_kept && !std::ranges::binary_search(entry.bindings, index)) continue;
      claim.in_vertex |= entry.stage == target::Stage::kVertex;
      claim.in_fragment |= entry.stage == target::Stage::kFragment;
      claim.in_compute |= entry.stage == target::Stage::kCompute;
    }
  }
}

// How to give the resource a slot of one's own choice.
std::string WayOut(const Binding& binding) {
  if (binding.role == Role::kPushConstants) return "--push-constant-slot G:B";
  if (binding.role == Role::kDrawParameters) return "--draw-parameter-slot G:B";
  return Cat(binding.split ? "--bind-sampler " : "--bind ", binding.original.group, ":",
             binding.original.binding, "=G:B");
}

class Table {
 public:
  explicit Table(Environment& env) : env_(env) {}

  void TakeFixed(const Claim& claim) {
    Binding& binding = *claim.binding;
    const Slot slot = claim.wish.slot;
    env_.at = &env_.module[binding.variable];
    if (!IsFreeFor(binding, slot)) {
      env_.Error(
          "binding-clash",
          Cat("'", binding.name, "' and '", taken_[slot]->name, "' both go to ", Describe(slot)),
          "move one of them with the option resources");
    } else if (slot.group > target::kMaxSlotNumber || slot.binding > target::kMaxSlotNumber) {
      env_.Unsupported(Describe(slot), "move the resource with the option resources");
    }
    Take(binding, slot);
  }

  void KeepFree(Slot slot) { taken_.try_emplace(slot, nullptr); }

  bool TakeIfFree(const Claim& claim) {
    if (!Obstacle(claim).empty()) return false;
    Take(*claim.binding, claim.wish.slot);
    return true;
  }

  // Returns false after reporting an error.
  bool Move(const Claim& claim) {
    Binding& binding = *claim.binding;
    const Slot wished = claim.wish.slot;
    env_.at = &env_.module[binding.variable];
    const Range& range = claim.in_fragment ? kFragmentRange
                         : claim.in_vertex ? kVertexRange
                                           : kComputeRange;
    uint32_t& next = next_.try_emplace({wished.group, &range}, range.highest).first->second;
    while (next > range.lowest && taken_.contains({wished.group, next})) --next;
    const Slot slot = {wished.group, next};
    if (taken_.contains(slot) || slot.group > target::kMaxSlotNumber) {
      env_.Unsupported(
          Cat("a group with no free binding from ", range.lowest, " to ", range.highest),
          "use an array texture or one large buffer in place of an array of resources");
      return false;
    }
    env_.Warning("binding-moved",
                 Cat("'", binding.name, "' goes to ", Describe(slot), ", because ",
                     Describe(wished), " ", Obstacle(claim)),
                 Cat("bind it where reflection says, or choose its slot with ", WayOut(binding)));
    Take(binding, slot);
    return true;
  }

 private:
  // Why a resource that can move does not get its usual slot; empty if it does.
  std::string_view Obstacle(const Claim& claim) const {
    const Slot slot = claim.wish.slot;
    if (slot.binding >= kMaxBindings || slot.group > target::kMaxSlotNumber)
      return "is past WebGPU's limit";
    if (!IsFreeFor(*claim.binding, slot)) return "is taken";
    if ((claim.in_vertex && (claim.wish.ambiguous || kFragmentRange.StartsWith(slot))) ||
        (claim.in_fragment && (claim.wish.ambiguous || kVertexRange.StartsWith(slot)))) {
      return "may be another resource's in the other stage";
    }
    return {};
  }

  bool IsFreeFor(const Binding& binding, Slot slot) const {
    const auto found = taken_.find(slot);
    return found == taken_.end() || (found->second != nullptr && MayShare(*found->second, binding));
  }

  void Take(Binding& binding, Slot slot) {
    taken_.try_emplace(slot, &binding);
    binding.slot = slot;
  }

  Environment& env_;
  std::map<Slot, const Binding*> taken_;                        // Null if only kept free.
  std::map<std::pair<uint32_t, const Range*>, uint32_t> next_;  // By group and range.
};

}  // namespace

const ResourceOptions* OptionsFor(const Options& options, Slot slot) {
  const auto found = std::find_if(options.resources.begin(), options.resources.end(),
                                  [&](const ResourceOptions& own) { return own.from == slot; });
  return found != options.resources.end() ? &*found : nullptr;
}

void PlanSlots(const Options& options, Plan& plan) {
  const std::vector<Claim> claims = ClaimsOf(options, plan);
  for (const Claim& claim : claims) claim.binding->slot = claim.wish.slot;
  plan.has_contested_slots = !CanAllBeGranted(claims, SlotsOfUnused(options, plan));
}

void SettleSlots(Environment& env, Plan& plan) {
  std::vector<Claim> claims = ClaimsOf(env.options, plan);
  std::vector<Slot> kept_free = SlotsOfUnused(env.options, plan);
  FindStages(plan, claims);
  Table table(env);
  for (const Claim& claim : claims) {
    if (claim.wish.fixed && claim.IsUsed()) table.TakeFixed(claim);
  }
  for (const Claim& claim : claims) {
    if (claim.wish.fixed && !claim.IsUsed()) kept_free.push_back(claim.wish.slot);
  }
  for (const Slot slot : kept_free) table.KeepFree(slot);
  std::vector<const Claim*> displaced;
  for (const Claim& claim : claims) {
    if (!claim.wish.fixed && claim.IsUsed() && !table.TakeIfFree(claim))
      displaced.push_back(&claim);
  }
  for (const Claim* claim : displaced) {
    if (!table.Move(*claim)) return;
  }
}

}  // namespace spv2wgsl::interface
