#include "reflect/constants.h"

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "spirv/constant_folder.h"

namespace spv2wgsl::reflect {
namespace {

// What a JSON number cannot hold is a string that JavaScript's BigInt or Number reads.
Json ValueOf(uint64_t bits, Numeric type) {
  if (type.IsFloat()) {
    const double value =
        type.bits == 64 ? std::bit_cast<double>(bits) : spirv::FloatValue(bits, type.bits);
    if (std::isfinite(value)) return value;
    if (std::isnan(value)) return "NaN";
    return value < 0 ? "-Infinity" : "Infinity";
  }
  if (!type.IsInteger()) return bits != 0;
  const Json number = type.is_signed ? Json(spirv::SignExtend(bits, type.bits)) : Json(bits);
  return type.bits == 64 ? Json(number.dump()) : number;
}

}  // namespace

Json DescribeOverrides(const spirv::Module& module, const interface::Plan& plan) {
  Json list = Json::array();
  for (const interface::Override& each : plan.overrides) {
    Json& json =
        list.emplace_back(Json{{"name", each.name}, {"originalName", module.Name(each.constant)}});
    if (each.id) json["id"] = *each.id;
    json["type"] = each.type->name;
    json["default"] = ValueOf(each.bits, NumericOf(module, module[each.constant].type));
  }
  return list;
}

Json DescribeFixedConstants(const spirv::Module& module, const interface::Plan& plan) {
  Json list = Json::array();
  for (const auto& [constant, bits] : plan.fixed_constants) {
    const Numeric type = NumericOf(module, module[constant].type);
    list.push_back({{"id", module.Decoration(constant, spv::Decoration::SpecId).value_or(0)},
                    {"name", module.Name(constant)},
                    {"type", ScalarName(type)},
                    {"value", ValueOf(bits, type)}});
  }
  return list;
}

}  // namespace spv2wgsl::reflect
