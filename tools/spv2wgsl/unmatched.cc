#include "unmatched.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/strings/numbers.h"

namespace spv2wgsl::command {

struct SelectingFlag {
  std::string_view name;
  const char* target;  // What it must name, for the message.
  // Whether it has an effect on a resource; null for the flag that names a constant.
  bool (*applies)(const DeclaredResource&);
};

namespace {

constexpr SelectingFlag kSelectingFlags[] = {
    {"constant", "specialization constant", nullptr},
    {"bind", "resource", [](const DeclaredResource&) { return true; }},
    {"bind-sampler", "combined image sampler",
     [](const DeclaredResource& r) { return r.has_image && r.has_sampler; }},
    {"image-format", "storage image without a format",
     [](const DeclaredResource& r) { return r.lacks_format; }},
    {"sampler", "sampler", [](const DeclaredResource& r) { return r.has_sampler; }},
    {"length", "texel buffer or runtime array",
     [](const DeclaredResource& r) { return r.has_length; }},
};

constexpr size_t kMaxComparedLength = 256;

// Levenshtein's distance, in which a change of case counts for less than any other.
size_t EditDistance(std::string_view a, std::string_view b) {
  constexpr size_t kEdit = kMaxComparedLength;
  if (a == b) return 0;
  a = a.substr(0, kMaxComparedLength);
  b = b.substr(0, kMaxComparedLength);
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  std::vector<size_t> row(b.size() + 1);
  for (size_t j = 0; j < row.size(); ++j) row[j] = j * kEdit;
  for (const char c : a) {
    size_t diagonal = std::exchange(row[0], row[0] + kEdit);
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t change = lower(c) != lower(b[j]) ? kEdit : size_t{c != b[j]};
      const size_t best = std::min({diagonal + change, row[j] + kEdit, row[j + 1] + kEdit});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return std::max<size_t>(row.back(), 1);
}

size_t Gap(uint32_t a, uint32_t b) { return std::min(std::max(a, b) - std::min(a, b), 1U << 28); }

Slot ParseSlot(const std::string& text) {
  const size_t colon = text.find(':');
  Slot slot;
  const bool is_slot = absl::SimpleAtoi(text.substr(0, colon), &slot.group) &&
                       absl::SimpleAtoi(text.substr(colon + 1), &slot.binding);
  return is_slot ? slot : Slot{};
}

// An image and a sampler that share a slot are a combined image sampler, as HLSL writes one.
std::vector<DeclaredResource> WithCombinedSamplers(std::vector<DeclaredResource> resources) {
  std::ranges::stable_sort(
      resources, {}, [](const DeclaredResource& r) { return std::pair(r.slot, !r.has_image); });
  for (size_t i = 1; i < resources.size(); ++i) {
    if (resources[i].slot == resources[i - 1].slot)
      resources[i].has_image |= resources[i - 1].has_image;
  }
  return resources;
}

}  // namespace

bool UnmatchedFlags::Selector::Offer(std::string description, size_t its_distance) {
  if (its_distance < distance) {
    distance = its_distance;
    nearest = std::move(description);
  }
  return its_distance == 0;
}

bool UnmatchedFlags::Selector::Match(const DeclaredConstant& constant) {
  const std::string id = std::to_string(constant.id);
  if (key == id) return true;
  // "01" is no match, since the translator compares text.
  uint32_t number = 0;
  return Offer(constant.name.empty() ? "id " + id : constant.name + " (id " + id + ")",
               key != constant.name && absl::SimpleAtoi(key, &number)
                   ? 1 + Gap(number, constant.id)
                   : EditDistance(key, constant.name));
}

bool UnmatchedFlags::Selector::Match(const DeclaredResource& resource) {
  if (!flag->applies(resource)) return false;
  const Slot wanted = ParseSlot(key);
  const Slot slot = resource.slot;
  const std::string place = std::to_string(slot.group) + ":" + std::to_string(slot.binding);
  return Offer(resource.name.empty() ? place : resource.name + " at " + place,
               Gap(wanted.group, slot.group) + Gap(wanted.binding, slot.binding));
}

UnmatchedFlags::UnmatchedFlags(std::span<const FlagUse> uses) {
  for (const FlagUse& use : uses) {
    const auto* flag = std::ranges::find(kSelectingFlags, use.flag->name, &SelectingFlag::name);
    if (flag == std::end(kSelectingFlags)) continue;
    std::string key = use.text.substr(0, use.text.find('='));
    // A --sampler without a slot is for all samplers, however few.
    if (flag->applies != nullptr && key.find(':') == std::string::npos) continue;
    selectors_.push_back({flag, use.text, std::move(key)});
  }
}

void UnmatchedFlags::Match(const Declarations& declarations) {
  saw_input_ = true;
  const std::vector<DeclaredResource> resources = WithCombinedSamplers(declarations.resources);
  std::vector<Selector> left;
  for (Selector& selector : selectors_) {
    const auto matches = [&](const auto& declared) { return selector.Match(declared); };
    if (selector.flag->applies == nullptr ? std::ranges::none_of(declarations.constants, matches)
                                          : std::ranges::none_of(resources, matches)) {
      left.push_back(std::move(selector));
    }
  }
  selectors_ = std::move(left);
}

std::vector<Diagnostic> UnmatchedFlags::Diagnose(Diagnostic::Severity severity) const {
  std::vector<Diagnostic> diagnostics;
  if (!saw_input_) return diagnostics;
  for (const Selector& selector : selectors_) {
    const SelectingFlag& flag = *selector.flag;
    diagnostics.push_back(
        {.severity = severity,
         .code = "unmatched-flag",
         .message = "--" + std::string(flag.name) + " " + selector.text +
                    " has no effect: no input has a " + flag.target +
                    (flag.applies != nullptr ? " at " : " with the name or id ") + selector.key,
         .hint = selector.nearest.empty()
                     ? "leave it out, or put it in an options file, which may serve other stages"
                     : "the nearest is " + selector.nearest});
  }
  return diagnostics;
}

}  // namespace spv2wgsl::command
