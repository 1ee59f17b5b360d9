#include "spv2wgsl/options.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace spv2wgsl {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

Options Parse(std::string_view json, Options options = {}) {
  EXPECT_EQ(ParseOptions(json, options).value_or(""), "");
  return options;
}

std::string ErrorOf(std::string_view json) {
  Options options;
  return ParseOptions(json, options).value_or("no error");
}

TEST(ParseOptions, SetsEveryField) {
  const Options o = Parse(R"({
    "$schema": "options.schema.json", "version": 1,
    "entryPoint": "blur", "validate": false, "strict": true, "reflect": true,
    "samplerOffset": 16, "keepUnusedResources": true, "storageFormat": "rg32float",
    "resources": [{"from": {"set": 1, "binding": 2}, "to": {"group": 3, "binding": 4},
                   "samplerTo": {"group": 5, "binding": 6}, "format": "r32uint"}],
    "pushConstants": "storage", "pushConstantSlot": {"group": 2, "binding": 7},
    "drawParameterSlot": {"group": 2, "binding": 8},
    "constants": {"0": true, "1": -3, "big": "18446744073709551615", "scale": 0.1},
    "flipY": true, "padVaryings": true, "interpolation": {"2": "flat", "10": "linear,centroid"},
    "limits": {"module_bytes": 1, "id_bound": 2, "control_flow_depth": 3, "type_depth": 4,
               "constant_scalars": 5, "array_length": 6, "output_bytes": 4294967295}})");
  EXPECT_EQ(o.entry_point, "blur");
  EXPECT_FALSE(o.validate);
  EXPECT_TRUE(o.strict && o.reflect && o.keep_unused_resources && o.flip_y && o.pad_varyings);
  EXPECT_EQ(o.sampler_offset, 16U);
  EXPECT_EQ(o.storage_format, "rg32float");
  ASSERT_EQ(o.resources.size(), 1U);
  EXPECT_EQ(o.resources[0].from, (Slot{1, 2}));
  EXPECT_EQ(o.resources[0].to, (Slot{3, 4}));
  EXPECT_EQ(o.resources[0].sampler_to, (Slot{5, 6}));
  EXPECT_EQ(o.resources[0].format, "r32uint");
  EXPECT_EQ(o.push_constants, PushConstantSpace::kStorage);
  EXPECT_EQ(o.push_constant_slot, (Slot{2, 7}));
  EXPECT_EQ(o.draw_parameter_slot, (Slot{2, 8}));
  EXPECT_THAT(o.constants, ElementsAre(Pair("0", "true"), Pair("1", "-3"),
                                       Pair("big", "18446744073709551615"), Pair("scale", "0.1")));
  EXPECT_THAT(o.interpolation, ElementsAre(Pair(2, "flat"), Pair(10, "linear, centroid")));
  const Limits& l = o.limits;
  EXPECT_THAT((std::vector{l.module_bytes, l.id_bound, l.control_flow_depth, l.type_depth,
                           l.constant_scalars, l.array_length, l.output_bytes}),
              ElementsAre(1, 2, 3, 4, 5, 6, 4294967295));
}

TEST(ParseOptions, MapsEachNameToItsEnumerator) {
  EXPECT_EQ(Parse(R"({"samplerRule": "offset"})").sampler_rule, SamplerRule::kOffset);
  EXPECT_EQ(Parse(R"({"samplerRule": "after-texture"})").sampler_rule, SamplerRule::kAfterTexture);
  EXPECT_EQ(Parse(R"({"samplerRule": "before-texture"})").sampler_rule,
            SamplerRule::kBeforeTexture);
  const Options group = Parse(R"({"samplerRule": "group", "samplerGroupOffset": 2})");
  EXPECT_EQ(group.sampler_rule, SamplerRule::kGroup);
  EXPECT_EQ(group.sampler_group_offset, 2U);
  EXPECT_EQ(Parse(R"({"pushConstants": "uniform"})").push_constants, PushConstantSpace::kUniform);
  EXPECT_EQ(Parse(R"({"pushConstants": "immediate"})").push_constants,
            PushConstantSpace::kImmediate);
}

TEST(ParseOptions, TurnsOffEachExtension) {
  for (const auto& [name, field] : {std::pair{"f16", &Extensions::f16},
                                    {"subgroups", &Extensions::subgroups},
                                    {"clip_distances", &Extensions::clip_distances},
                                    {"dual_source_blending", &Extensions::dual_source_blending},
                                    {"primitive_index", &Extensions::primitive_index}}) {
    const std::string json = std::string(R"({"extensions": {")") + name + R"(": false}})";
    EXPECT_FALSE(Parse(json).extensions.*field) << name;
  }
}

TEST(ParseOptions, ReadsAFileAsEditorsSaveIt) {
  EXPECT_TRUE(Parse("\xEF\xBB\xBF// why\r\n{\r\n\t\"strict\": true /* ! */\r\n}\r\n\r\n").strict);
  EXPECT_EQ(Parse(R"({"samplerOffset": 16.0})").sampler_offset, 16U);
}

TEST(ParseOptions, LaterOptionsOverrideEntryByEntry) {
  const Options first = Parse(R"({"strict": true, "constants": {"a": 1, "b": 2},
      "resources": [{"from": {"set": 0, "binding": 1}, "format": "r32uint"}]})");
  const Options both = Parse(R"({"constants": {"b": 3},
      "resources": [{"from": {"set": 0, "binding": 1}, "to": {"group": 1, "binding": 0}}]})",
                             first);
  EXPECT_TRUE(both.strict);
  EXPECT_THAT(both.constants, ElementsAre(Pair("a", "1"), Pair("b", "3")));
  ASSERT_EQ(both.resources.size(), 1U);
  EXPECT_EQ(both.resources[0].format, "r32uint");
  EXPECT_EQ(both.resources[0].to, (Slot{1, 0}));
}

TEST(ParseOptions, FailureChangesNothing) {
  Options options;
  ASSERT_TRUE(ParseOptions(R"({"flipY": true, "strict": 1})", options));
  EXPECT_FALSE(options.flip_y);
}

TEST(ParseOptions, ErrorsNameTheKey) {
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"", "not JSON"},
      {"{\n  \"strict\": true,\n}", "line 3"},
      {"{} {}", "not JSON"},
      {std::string("\xFF\xFE{\0}\0", 6), "UTF-8"},
      {"[]", "the options: expected an object, but got an array"},
      {R"({"flip_y": true})", "flip_y: unknown key; the keys here are"},
      {R"({"limits": {"depth": 1}})", "limits.depth: unknown key"},
      {R"({"strict": true, "strict": false})", R"("strict" is given twice)"},
      {R"({"strict": "true"})", R"(strict: expected true or false, but got "true")"},
      {R"({"entryPoint": null})", "entryPoint: expected a string"},
      {R"({"samplerOffset": -1})", "samplerOffset: expected an integer"},
      {R"({"samplerOffset": 1.5})", "samplerOffset: expected an integer"},
      {R"({"samplerOffset": 4294967296})", "samplerOffset: expected an integer"},
      {R"({"samplerRule": "next"})", R"(samplerRule: expected one of "offset", "after-texture")"},
      {R"({"storageFormat": "rgba8unorm>; fn"})", "storageFormat: expected one of"},
      {R"({"interpolation": {"0": "flat, centroid"}})", "interpolation.0: expected one of"},
      {R"({"interpolation": {"uv": "flat"}})", "interpolation.uv: expected a location"},
      {R"({"constants": {"n": [1]}})", "constants.n: expected true, false or a number"},
      {R"({"resources": [{}]})", R"(resources[0]: the key "from" is missing)"},
      {R"({"resources": [{"from": {"group": 0}}]})", "resources[0].from.group: unknown key"},
      {R"({"pushConstantSlot": {"group": 0}})", R"(pushConstantSlot: the key "binding")"},
      {R"({"aNewKey": 1, "version": 2})", "version: expected 1"},
      {std::string(100000, '['), "nested too deeply"},
      {std::string(2U << 20, ' '), "1 MiB"},
  };
  for (const auto& [json, message] : rows) EXPECT_THAT(ErrorOf(json), HasSubstr(message));
}

TEST(ParseOptions, ErrorsNameBothSidesOfAClash) {
  const std::vector<std::pair<std::string, std::string>> rows = {
      {R"({"samplerRule": "group", "samplerOffset": 16})", "samplerOffset has no effect"},
      {R"({"samplerGroupOffset": 2})", "samplerGroupOffset has no effect"},
      {R"({"samplerOffset": 0})", "its texture's slot"},
      {R"({"pushConstants": "immediate", "pushConstantSlot": {"group": 0, "binding": 0}})",
       "pushConstantSlot has no effect"},
      {R"({"resources": [{"from": {"set": 0, "binding": 1}}, {"from": {"set": 0, "binding": 1}}]})",
       "resources[1]: set 0, binding 1 is listed twice"},
      {R"({"pushConstantSlot": {"group": 1, "binding": 2}, "resources": [
           {"from": {"set": 0, "binding": 3}, "samplerTo": {"group": 1, "binding": 2}}]})",
       "pushConstantSlot and the sampler at set 0, binding 3 both go to group 1, binding 2"},
  };
  for (const auto& [json, message] : rows) EXPECT_THAT(ErrorOf(json), HasSubstr(message));
}

TEST(ParseOptions, ErrorsHoldNoControlCharacters) {
  EXPECT_THAT(ErrorOf(R"({"\u001b[2J": 1})"), HasSubstr("\\x1b[2J: unknown key"));
  EXPECT_THAT(ErrorOf("\xFF"), Not(HasSubstr("\xFF")));
}

}  // namespace
}  // namespace spv2wgsl
