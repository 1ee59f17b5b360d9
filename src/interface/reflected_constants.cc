#include "interface/reflected_constants.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include "nlohmann/json.hpp"
#include "spirv/constant_folder.h"

namespace spv2wgsl::interface {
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
  return type.IsWide() ? Json(number.dump()) : number;
}

}  // namespace

Json ReflectOverrides(const spirv::Module& module, const Specialization& specialization,
                      std::span<const OverrideRecord> overrides) {
  Json list = Json::array();
  for (const auto& [symbol, constant] : overrides) {
    Json& json =
        list.emplace_back(Json{{"name", symbol->name}, {"originalName", module.Name(constant)}});
    if (symbol->binding != wgsl::Symbol::kNoId) json["id"] = symbol->binding;
    json["type"] = symbol->type->name;
    json["default"] = ValueOf(specialization.Evaluate(constant).value_or(0),
                              NumericOf(module, module[constant].type));
  }
  return list;
}

Json ReflectFixedConstants(const spirv::Module& module, const Specialization& specialization) {
  Json list = Json::array();
  for (const Id constant : specialization.FixedConstants()) {
    const Numeric type = NumericOf(module, module[constant].type);
    list.push_back({{"id", module.Decoration(constant, spv::Decoration::SpecId).value_or(0)},
                    {"name", module.Name(constant)},
                    {"type", ScalarName(type)},
                    {"value", ValueOf(specialization.Evaluate(constant).value_or(0), type)}});
  }
  return list;
}

}  // namespace spv2wgsl::interface
