// Reads an options file (docs/options.md). Each JSON object has a table of its keys, and a key's
// C++ type picks the overload of `Read` that checks its value.
#include "spv2wgsl/options.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "api/option_clashes.h"
#include "support/approximations.h"
#include "support/text.h"
#include "target/formats.h"
#include "target/stages.h"

namespace spv2wgsl {
namespace {

using Json = nlohmann::json;
using Error = std::optional<std::string>;

constexpr size_t kMaxBytes = 1U << 20;
constexpr size_t kMaxDepth = 16;

// Finds what `Json::parse` reports only by throwing, or not at all: the place of a syntax error,
// and a key given twice.
class SyntaxCheck : public Json::json_sax_t {
 public:
  const std::string& error() const { return error_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_array(size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }

  bool start_object(size_t /*size*/) override {
    keys_.emplace_back();
    return keys_.size() <= kMaxDepth || Fail("the options are nested too deeply");
  }
  bool end_object() override {
    keys_.pop_back();
    return true;
  }
  bool key(std::string& name) override {
    return keys_.back().insert(name).second || Fail("the key \"" + name + "\" is given twice");
  }
  bool parse_error(size_t /*at*/, const std::string& /*token*/, const Json::exception& e) override {
    const std::string what = e.what();  // "[json.exception.parse_error.101] parse error at line"
    return Fail("not JSON in UTF-8: " + what.substr(what.find(' ') + 1));
  }

 private:
  bool Fail(std::string message) {
    error_ = std::move(message);
    return false;
  }

  std::vector<std::set<std::string>> keys_;
  std::string error_;
};

// A value in the file, and the path that names it in a message.
struct Value {
  const Json* json;
  std::string path;

  Value At(const std::string& key) const {
    return {&(*json)[key], path.empty() ? key : absl::StrCat(path, ".", key)};
  }
  std::string Expected(const std::string& what) const {
    return absl::StrCat(
        path.empty() ? "the options" : path, ": expected ", what, ", but got ",
        json->is_structured() ? absl::StrCat("an ", json->type_name()) : json->dump());
  }
};

// ---- Single values

Error Read(const Value& value, bool& out) {
  if (!value.json->is_boolean()) return value.Expected("true or false");
  out = value.json->get<bool>();
  return std::nullopt;
}

Error Read(const Value& value, uint32_t& out) {
  // As in JSON Schema, 16.0 is an integer.
  const double number = value.json->is_number() ? value.json->get<double>() : -1;
  if (number < 0 || number > std::numeric_limits<uint32_t>::max() || number != std::floor(number)) {
    return value.Expected("an integer from 0 to 4294967295");
  }
  out = static_cast<uint32_t>(number);
  return std::nullopt;
}

Error Read(const Value& value, std::optional<uint32_t>& out) { return Read(value, out.emplace()); }

Error Read(const Value& value, float& out) {
  const double number = value.json->is_number() ? value.json->get<double>() : -1;
  if (number < 0) return value.Expected("a number that is not negative");
  out = static_cast<float>(std::min<double>(number, std::numeric_limits<float>::max()));
  return std::nullopt;
}

Error Read(const Value& value, std::string& out) {
  if (!value.json->is_string()) return value.Expected("a string");
  out = value.json->get<std::string>();
  return std::nullopt;
}

// An enum's names are listed in the order of its enumerators.
template <typename Names, typename Index>
Error ReadChoice(const Value& value, const Names& names, Index& out) {
  std::string list;
  for (size_t i = 0; i < names.size(); ++i) {
    if (*value.json == std::string(names[i])) {
      out = static_cast<Index>(i);
      return std::nullopt;
    }
    absl::StrAppend(&list, i == 0 ? "\"" : ", \"", ToAbsl(names[i]), "\"");
  }
  return value.Expected("one of " + list);
}

Error Read(const Value& value, SamplerRule& out) {
  return ReadChoice(value, std::array{"offset", "after-texture", "before-texture", "group"}, out);
}

Error Read(const Value& value, PushConstantSpace& out) {
  return ReadChoice(value, std::array{"uniform", "storage", "immediate"}, out);
}

Error Read(const Value& value, AddressMode& out) {
  return ReadChoice(value, std::array{"clamp-to-edge", "repeat", "mirror-repeat"}, out);
}

Error Read(const Value& value, Filter& out) {
  return ReadChoice(value, std::array{"nearest", "linear"}, out);
}

// One of the texts in a column of one of the target's tables.
template <typename Table, typename Column>
Error ReadListed(const Value& value, const Table& table, Column column, std::string& out) {
  std::vector<std::string_view> names;
  for (const auto& row : table) names.push_back(row.*column);
  size_t index = 0;
  if (Error error = ReadChoice(value, names, index)) return error;
  out = names[index];
  return std::nullopt;
}

Error ReadTexelFormat(const Value& value, std::string& out) {
  return ReadListed(value, target::TexelFormats(), &target::TexelFormat::name, out);
}

// The space after the comma is optional.
Error ReadInterpolation(const Value& value, std::string& out) {
  if (Error error = Read(value, out)) return error;
  out = absl::StrReplaceAll(out, {{" ", ""}, {",", ", "}});
  const Json spaced = out;
  return ReadListed({&spaced, value.path}, target::kInterpolations, &target::Interpolation::text,
                    out);
}

// ---- Objects with fixed keys

template <typename Owner>
struct Key {
  const char* name;
  Error (*read)(const Value&, Owner&);
  bool required = false;
};

template <typename Owner, size_t kSize>
Error ReadObject(const Value& value, const std::array<Key<Owner>, kSize>& keys, Owner& out) {
  if (!value.json->is_object()) return value.Expected("an object");
  for (const auto& item : value.json->items()) {
    const Value member = value.At(item.key());
    const auto key = std::ranges::find(keys, item.key(), &Key<Owner>::name);
    if (key == keys.end()) {
      std::string message = member.path + ": unknown key; the keys here are";
      for (const auto& known : keys) absl::StrAppend(&message, " ", known.name, ",");
      message.pop_back();
      return message;
    }
    if (Error error = key->read(member, out)) return error;
  }
  for (const auto& key : keys) {
    if (key.required && !value.json->contains(key.name)) {
      return absl::StrCat(value.path, ": the key \"", key.name, "\" is missing");
    }
  }
  return std::nullopt;
}

Error Read(const Value& value, std::optional<Slot>& out);
Error Read(const Value& value, std::optional<SamplerState>& out);
Error Read(const Value& value, Extensions& out);
Error Read(const Value& value, Limits& out);

template <auto kMember, typename Owner>
Error Member(const Value& value, Owner& out) {
  return Read(value, out.*kMember);
}

template <auto kMember, auto kRead, typename Owner>
Error MemberBy(const Value& value, Owner& out) {
  return kRead(value, out.*kMember);
}

template <typename Owner>
Error Ignore(const Value& /*value*/, Owner& /*out*/) {
  return std::nullopt;
}

Error ReadSlot(const Value& value, const char* group_key, Slot& out) {
  const auto keys = std::to_array<Key<Slot>>({
      {group_key, Member<&Slot::group>, true},
      {"binding", Member<&Slot::binding>, true},
  });
  return ReadObject(value, keys, out);
}

Error ReadVulkanSlot(const Value& value, Slot& out) { return ReadSlot(value, "set", out); }

Error Read(const Value& value, std::optional<Slot>& out) {
  return ReadSlot(value, "group", out.emplace());
}

// It takes all that `createSampler` does, so that a host can pass one object to both.
Error Read(const Value& value, std::optional<SamplerState>& out) {
  static constexpr auto kKeys = std::to_array<Key<SamplerState>>({
      {"addressModeU", Member<&SamplerState::address_mode_u>},
      {"addressModeV", Member<&SamplerState::address_mode_v>},
      {"addressModeW", Member<&SamplerState::address_mode_w>},
      {"magFilter", Member<&SamplerState::mag_filter>},
      {"minFilter", Member<&SamplerState::min_filter>},
      {"mipmapFilter", Member<&SamplerState::mipmap_filter>},
      {"lodMinClamp", Member<&SamplerState::lod_min_clamp>},
      {"lodMaxClamp", Member<&SamplerState::lod_max_clamp>},
      {"maxAnisotropy", Member<&SamplerState::max_anisotropy>},
      {"compare", Ignore},
      {"label", Ignore},
  });
  return ReadObject(value, kKeys, out ? *out : out.emplace());
}

Error Read(const Value& value, Extensions& out) {
  static constexpr auto kKeys = std::to_array<Key<Extensions>>({
      {"f16", Member<&Extensions::f16>},
      {"subgroups", Member<&Extensions::subgroups>},
      {"clip_distances", Member<&Extensions::clip_distances>},
      {"dual_source_blending", Member<&Extensions::dual_source_blending>},
      {"primitive_index", Member<&Extensions::primitive_index>},
  });
  return ReadObject(value, kKeys, out);
}

Error Read(const Value& value, Limits& out) {
  static constexpr auto kKeys = std::to_array<Key<Limits>>({
      {"module_bytes", Member<&Limits::module_bytes>},
      {"id_bound", Member<&Limits::id_bound>},
      {"control_flow_depth", Member<&Limits::control_flow_depth>},
      {"type_depth", Member<&Limits::type_depth>},
      {"constant_scalars", Member<&Limits::constant_scalars>},
      {"array_length", Member<&Limits::array_length>},
      {"output_bytes", Member<&Limits::output_bytes>},
  });
  return ReadObject(value, kKeys, out);
}

// ---- Collections. Each adds to what earlier options said, and overrides it entry by entry.

Error ReadResources(const Value& value, std::vector<ResourceOptions>& out) {
  static constexpr auto kKeys = std::to_array<Key<ResourceOptions>>({
      {"from", MemberBy<&ResourceOptions::from, ReadVulkanSlot>, true},
      {"to", Member<&ResourceOptions::to>},
      {"samplerTo", Member<&ResourceOptions::sampler_to>},
      {"format", MemberBy<&ResourceOptions::format, ReadTexelFormat>},
      {"sampler", Member<&ResourceOptions::sampler>},
      {"length", Member<&ResourceOptions::length>},
  });
  if (!value.json->is_array()) return value.Expected("an array");
  std::map<Slot, size_t> earlier;
  for (size_t i = 0; i < out.size(); ++i) earlier.emplace(out[i].from, i);

  std::set<Slot> seen;
  for (const Json& item : *value.json) {
    const Value entry{&item, absl::StrCat(value.path, "[", seen.size(), "]")};
    ResourceOptions resource;
    if (Error error = ReadObject(entry, kKeys, resource)) return error;
    if (!seen.insert(resource.from).second) {
      return absl::StrCat(entry.path, ": set ", resource.from.group, ", binding ",
                          resource.from.binding, " is listed twice");
    }
    if (const auto old = earlier.find(resource.from); old == earlier.end()) {
      out.push_back(std::move(resource));
    } else if (Error error = ReadObject(entry, kKeys, out[old->second])) {
      return error;
    }
  }
  return std::nullopt;
}

Error ReadAllowed(const Value& value, std::set<std::string>& out) {
  if (!value.json->is_array()) return value.Expected("an array");
  for (const Json& code : *value.json) {
    size_t index = 0;
    if (Error error = ReadChoice({&code, value.path}, kAllowable, index)) return error;
    out.insert(kAllowable[index]);
  }
  return std::nullopt;
}

Error ReadConstants(const Value& value, std::map<std::string, std::string>& out) {
  if (!value.json->is_object()) return value.Expected("an object");
  for (const auto& item : value.json->items()) {
    const Json& constant = item.value();
    if (constant.is_null() || constant.is_structured()) {
      return value.At(item.key()).Expected("true, false or a number");
    }
    // JavaScript can write a 64-bit integer exactly only as a string.
    out[item.key()] = constant.is_string() ? constant.get<std::string>() : constant.dump();
  }
  return std::nullopt;
}

Error ReadInterpolations(const Value& value, std::map<uint32_t, std::string>& out) {
  if (!value.json->is_object()) return value.Expected("an object");
  for (const auto& item : value.json->items()) {
    const Value entry = value.At(item.key());
    uint32_t location = 0;
    if (!absl::SimpleAtoi(item.key(), &location) || absl::StrCat(location) != item.key()) {
      return entry.path + ": expected a location, in decimal, as the key";
    }
    if (Error error = ReadInterpolation(entry, out[location])) return error;
  }
  return std::nullopt;
}

// ---- The file

Error CheckVersion(const Value& value, Options& /*out*/) {
  if (*value.json != 1) return value.Expected("1, the only version that this release reads");
  return std::nullopt;
}

Error ReadFile(std::string_view text, Options& out) {
  static constexpr auto kKeys = std::to_array<Key<Options>>({
      {"$schema", Ignore},
      {"version", CheckVersion},
      {"entryPoint", Member<&Options::entry_point>},
      {"validate", Member<&Options::validate>},
      {"strict", Member<&Options::strict>},
      {"reflect", Member<&Options::reflect>},
      {"samplerRule", Member<&Options::sampler_rule>},
      {"samplerOffset", Member<&Options::sampler_offset>},
      {"samplerGroupOffset", Member<&Options::sampler_group_offset>},
      {"resources", MemberBy<&Options::resources, ReadResources>},
      {"keepUnusedResources", Member<&Options::keep_unused_resources>},
      {"storageFormat", MemberBy<&Options::storage_format, ReadTexelFormat>},
      {"pushConstants", Member<&Options::push_constants>},
      {"pushConstantSlot", Member<&Options::push_constant_slot>},
      {"drawParameterSlot", Member<&Options::draw_parameter_slot>},
      {"constants", MemberBy<&Options::constants, ReadConstants>},
      {"flipY", Member<&Options::flip_y>},
      {"padVaryings", Member<&Options::pad_varyings>},
      {"interpolation", MemberBy<&Options::interpolation, ReadInterpolations>},
      {"extensions", Member<&Options::extensions>},
      {"limits", Member<&Options::limits>},
      {"allow", MemberBy<&Options::allow, ReadAllowed>},
      {"sampler", Member<&Options::sampler>},
      {"sampleCount", Member<&Options::sample_count>},
      {"workDimensions", Member<&Options::work_dimensions>},
  });
  if (text.size() > kMaxBytes) return "the options are longer than the limit of 1 MiB";
  SyntaxCheck syntax;
  if (!Json::sax_parse(text, &syntax, Json::input_format_t::json, /*strict=*/true,
                       /*ignore_comments=*/true)) {
    return syntax.error();
  }
  const Json json =
      Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  const Value file{&json, ""};
  // A later version's new keys would otherwise be reported first, and hide the cause.
  if (json.contains("version")) {
    if (Error error = CheckVersion(file.At("version"), out)) return error;
  }
  if (Error error = ReadObject(file, kKeys, out)) return error;
  return api::FindClash(out);
}

}  // namespace

std::optional<std::string> ParseOptions(std::string_view json, Options& options) {
  Options changed = options;
  if (const Error error = ReadFile(json, changed)) return Escaped(*error);
  options = std::move(changed);
  return std::nullopt;
}

}  // namespace spv2wgsl
