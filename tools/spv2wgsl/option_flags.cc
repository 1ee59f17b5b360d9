#include "option_flags.h"

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

namespace spv2wgsl::command {
namespace {

using Json = nlohmann::json;
using enum OptionFlag::Value;

constexpr auto kFlags = std::to_array<OptionFlag>({
    {"Translation", "entry-point", "NAME", "/entryPoint", kText,
     "Translate only the entry points of this name"},
    {"Translation", "strict", "", "/strict", kSwitch, "Refuse whatever would get a warning"},
    {"Translation", "allow", "CODE|all", "/allow", kList,
     "Accept this approximation, with its warning"},
    {"Translation", "validate", "", "/validate", kSwitch,
     "Validate the module first (the default); turn off only for trusted input"},
    {"Translation", "constant", "ID|NAME=VALUE", "/constants/*", kText,
     "Fix a specialization constant"},
    {"Translation", "disable-extension", "NAME", "/extensions/*", kFalse,
     "The target lacks this WGSL extension, such as f16 or subgroups"},
    {"Translation", "enable-extension", "NAME", "/extensions/*", kTrue,
     "The target has it (the default)"},
    {"Translation", "limit", "NAME=N", "/limits/*", kNumber,
     "Change a limit on the input, such as module_bytes"},

    {"Bindings", "sampler-rule", "RULE", "/samplerRule", kText,
     "Where split samplers go: offset (the default), after-texture, before-texture, group"},
    {"Bindings", "sampler-offset", "N", "/samplerOffset", kNumber,
     "For the rule offset: added to the binding (500)"},
    {"Bindings", "sampler-group-offset", "N", "/samplerGroupOffset", kNumber,
     "For the rule group: added to the set (1)"},
    {"Bindings", "bind", "S:B=G:B", "/resources/*/to", kSlot,
     "Move the resource at set:binding to group:binding"},
    {"Bindings", "bind-sampler", "S:B=G:B", "/resources/*/samplerTo", kSlot,
     "Move the sampler half of a combined image sampler"},
    {"Bindings", "image-format", "S:B=FORMAT", "/resources/*/format", kText,
     "The texel format of one storage image that names none"},
    {"Bindings", "storage-format", "FORMAT", "/storageFormat", kText,
     "The texel format of the other storage images that name none"},
    {"Bindings", "push-constants", "SPACE", "/pushConstants", kText,
     "Where push constants go: uniform (the default), storage, immediate"},
    {"Bindings", "push-constant-slot", "G:B", "/pushConstantSlot", kSlot,
     "The slot of their buffer (0:999)"},
    {"Bindings", "draw-parameter-slot", "G:B", "/drawParameterSlot", kSlot,
     "The slot of the buffer of draw parameters (0:998)"},
    {"Bindings", "keep-unused-resources", "", "/keepUnusedResources", kSwitch,
     "Declare resources that no entry point uses"},

    {"Stages", "flip-y", "", "/flipY", kSwitch, "Negate the y of a vertex shader's position"},
    {"Stages", "pad-varyings", "", "/padVaryings", kSwitch, "Give every varying four components"},
    {"Stages", "interpolation", "LOCATION=MODE", "/interpolation/*", kText,
     "Set a varying's @interpolate, such as 2=flat or 0=linear,centroid"},

    {"Facts from the host", "sampler", "[S:B=]KEY=VALUE,...", "/resources/*/sampler", kSampler,
     "Describe one sampler, or all, with the keys of a GPUSamplerDescriptor"},
    {"Facts from the host", "sample-count", "N", "/sampleCount", kNumber,
     "The samples of each pixel"},
    {"Facts from the host", "length", "S:B=N", "/resources/*/length", kNumber,
     "The texels of a texel buffer, or the elements of a runtime array"},
    {"Facts from the host", "work-dimensions", "N", "/workDimensions", kNumber,
     "What get_work_dim() gives"},
});

std::optional<Json> Number(std::string_view text) {
  uint32_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return Json(number);
}

std::optional<Json> SlotObject(std::string_view text, const char* group_key) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto group = Number(text.substr(0, colon));
  const auto binding = Number(text.substr(colon + 1));
  if (!group || !binding) return std::nullopt;
  return Json{{group_key, *group}, {"binding", *binding}};
}

std::optional<Json> ToJson(OptionFlag::Value kind, const std::string& text) {
  if (kind == kText) return Json(text);
  if (kind == kNumber) return Number(text);
  if (kind == kSlot) return SlotObject(text, "group");
  return Json(kind == kTrue || (kind == kSwitch && text == "true"));
}

// The entry of `resources` for the Vulkan slot in `key`, added if need be.
Json* ResourceEntry(Json& resources, const std::string& key) {
  const auto from = SlotObject(key, "set");
  if (!from) return nullptr;
  for (Json& entry : resources) {
    if (entry["from"] == *from) return &entry;
  }
  return &resources.emplace_back(Json{{"from", *from}});
}

constexpr const char* kContradiction = "another flag gives this another value";

// Returns false if `target` has another value already.
bool Set(Json& target, Json value) {
  if (!target.is_null() && target != value) return false;
  target = std::move(value);
  return true;
}

std::optional<std::string> AddSampler(std::string text, const std::string& malformed,
                                      Json& document) {
  const std::string first = text.substr(0, text.find('='));
  const bool has_slot = first.find(':') != std::string::npos;
  Json* owner = has_slot ? ResourceEntry(document["resources"], first) : &document;
  if (has_slot) text.erase(0, first.size() + 1);
  if (owner == nullptr || text.empty()) return malformed;
  for (const absl::string_view setting : absl::StrSplit(text, ',')) {
    const std::vector<std::string> sides = absl::StrSplit(setting, '=');
    if (sides.size() != 2) return malformed;
    const Json number = Json::parse(sides[1], nullptr, /*allow_exceptions=*/false);
    if (!Set((*owner)["sampler"][sides[0]], number.is_number() ? number : Json(sides[1])))
      return kContradiction;
  }
  return std::nullopt;
}

std::optional<std::string> AddToDocument(const FlagUse& use, Json& document) {
  const std::string malformed = std::string("expected ") + use.flag->placeholder;
  if (use.flag->value == kSampler) return AddSampler(use.text, malformed, document);
  const std::string pointer = use.flag->pointer;
  const size_t star = pointer.find("/*");
  Json* target = &document[Json::json_pointer(pointer.substr(0, star))];
  std::string text = use.text;

  if (use.flag->value == kList) {
    for (const absl::string_view item : absl::StrSplit(text, ','))
      target->push_back(std::string(item));
    return std::nullopt;
  }
  if (star != std::string::npos) {
    const bool has_value = use.flag->value != kTrue && use.flag->value != kFalse;
    const size_t equals = text.find('=');
    if (has_value != (equals != std::string::npos)) return malformed;
    const std::string key = text.substr(0, equals);
    text.erase(0, equals + 1);
    target = pointer.ends_with('*') ? &(*target)[key] : ResourceEntry(*target, key);
    if (target == nullptr) return malformed;
    target = &(*target)[Json::json_pointer(pointer.substr(star + 2))];
  }

  auto value = ToJson(use.flag->value, text);
  if (!value) return malformed;
  if (!Set(*target, *std::move(value))) return kContradiction;
  return std::nullopt;
}

std::string Blame(const FlagUse& use, const std::string& message) {
  return std::string("--") + use.flag->name + " " + use.text + ": " + message;
}

}  // namespace

std::span<const OptionFlag> OptionFlags() { return kFlags; }

std::optional<std::string> ApplyFlags(std::span<const FlagUse> uses, Options& options) {
  const Options before = options;
  Json document;
  // A later flag may resolve a clash, so only a failure that lasts to the end counts. It is blamed
  // on the flag that began it.
  const FlagUse* culprit = nullptr;
  std::optional<std::string> error;
  for (const FlagUse& use : uses) {
    if (const auto malformed = AddToDocument(use, document)) return Blame(use, *malformed);
    options = before;
    const auto latest =
        ParseOptions(document.dump(-1, ' ', false, Json::error_handler_t::replace), options);
    if (latest != error) culprit = &use;
    error = latest;
  }
  if (error) return Blame(*culprit, *error);
  return std::nullopt;
}

}  // namespace spv2wgsl::command
