#include "reflect/members.h"

#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>

namespace spv2wgsl::reflect {
namespace {

using spv::Op;

constexpr size_t kMaxMembers = size_t{1} << 18;  // Nested structures can multiply without bound.

// The lowering of a kernel marks each argument as "value", or with its pointer's address space.
void AddArgumentKind(Json& json, std::string_view semantic) {
  if (semantic.empty()) return;
  json["kind"] = semantic == "value" ? "value" : "pointer";
  if (semantic != "value") json["addressSpace"] = semantic;
}

}  // namespace

std::string ScalarName(Numeric type) {
  if (type.IsFloat()) return Cat("f", type.bits);
  return type.IsInteger() ? Cat(type.is_signed ? "i" : "u", type.bits) : "bool";
}

std::string MemberReflector::TypeName(Id id) {
  const spirv::Instruction& type = module_[id];
  if (type.op == Op::OpTypeStruct)
    return std::string(module_.Name(id).empty() ? "struct" : module_.Name(id));
  if (type.op == Op::OpTypeArray)
    return Cat("array<", TypeName(ElementOf(type)), ", ", types_.PartCount(id), ">");
  if (type.op == Op::OpTypeRuntimeArray) return Cat("array<", TypeName(ElementOf(type)), ">");
  Numeric numeric = NumericOf(module_, id);
  // What a buffer holds in place of anything else is a word.
  if (!numeric.IsFloat()) numeric.op = Op::OpTypeInt;
  const std::string scalar = ScalarName(numeric);
  if (numeric.count == 1) return scalar;
  const std::string shape = type.op == Op::OpTypeMatrix
                                ? Cat("mat", types_.PartCount(id), "x", numeric.count)
                                : Cat("vec", numeric.count);
  if (numeric.bits == 32) return shape + scalar[0];
  return scalar == "f16" ? Cat(shape, "h") : Cat(shape, "<", scalar, ">");
}

Json MemberReflector::Members(Id type) {
  Json list = Json::array();
  for (uint32_t i = 0; i < module_[type].size; ++i) {
    if (++members_ > kMaxMembers) {
      env_.ReportOutputLimit();
      break;
    }
    const Id member = module_[type][i];
    const interface::MatrixLayout matrix = interface::MatrixLayoutOf(module_, type, i);
    const std::string_view name = module_.MemberName(type, i);
    Json json = {{"name", name.empty() ? Cat("m", i) : std::string(name)},
                 {"offset", module_.Decoration(type, spv::Decoration::Offset, i).value_or(0)},
                 {"size", types_.ExplicitSize(member, matrix)},
                 {"type", TypeName(member)}};
    if (const auto stride = module_.Decoration(member, spv::Decoration::ArrayStride))
      json["arrayStride"] = *stride;
    if (matrix.stride != 0) json["matrixStride"] = matrix.stride;
    if (matrix.row_major) json["rowMajor"] = true;
    if (from_kernel_) AddArgumentKind(json, module_.Semantic(type, i));
    if (const Id inner = InnermostElement(module_, member); module_[inner].op == Op::OpTypeStruct)
      json["members"] = Members(inner);
    list.push_back(std::move(json));
  }
  return list;
}

void MemberReflector::AddContents(Json& json, const Binding& binding) {
  if (binding.resource != nullptr) {
    json["size"] = types_.ExplicitSize(binding.resource->type);
    json["members"] = Members(binding.resource->type);
    return;
  }
  json["size"] = binding.type->size;
  for (const target::Member& member : binding.type->members) {
    json["members"].push_back({{"name", member.name},
                               {"offset", member.offset},
                               {"size", member.type->size},
                               {"type", member.type->name}});
  }
}

}  // namespace spv2wgsl::reflect
