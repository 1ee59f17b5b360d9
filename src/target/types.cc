#include "target/types.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "support/text.h"

namespace spv2wgsl::target {
namespace {

constexpr std::string_view kVectorNames[][5] = {
    {"", "bool", "vec2<bool>", "vec3<bool>", "vec4<bool>"},
    {"", "i32", "vec2i", "vec3i", "vec4i"},
    {"", "u32", "vec2u", "vec3u", "vec4u"},
    {"", "f32", "vec2f", "vec3f", "vec4f"},
    {"", "f16", "vec2h", "vec3h", "vec4h"},
};

// Sizes saturate here, far above any buffer, so that nested arrays cannot overflow them.
constexpr uint64_t kHugeSize = uint64_t{1} << 40;

Type ArrayOf(const Type* element, uint32_t count, std::string_view name) {
  const uint64_t stride = std::max<uint64_t>(element->Stride(), 1);
  const uint64_t size = count > kHugeSize / stride ? kHugeSize : stride * std::max(count, 1U);
  return {TypeKind::kArray, count, element, name, size, element->align, {}, element->has_f16};
}

}  // namespace

template <typename Make>
const Type* Types::Intern(TypeKind kind, const Type* element, uint32_t count, Make make) {
  const Type*& type = interned_[{kind, element, count}];
  if (type == nullptr) type = arena_.New<Type>(make());
  return type;
}

const Type* Types::Vector(TypeKind scalar, uint32_t width) {
  const size_t row = std::min(static_cast<size_t>(scalar), kScalarKinds - 1);
  width = std::clamp(width, 1U, 4U);
  const Type*& known = vectors_[row][width];
  if (known != nullptr) return known;
  Type* type = nullptr;
  const uint32_t bytes = scalar == TypeKind::kF16 ? 2 : 4;
  const std::string_view name = kVectorNames[row][width];
  if (width == 1) {
    type = arena_.New<Type>(static_cast<TypeKind>(row), 0U, nullptr, name, bytes, bytes);
  } else {
    type = arena_.New<Type>(TypeKind::kVector, width, Scalar(scalar), name, bytes * width,
                            bytes * (width == 2 ? 2 : 4));
  }
  type->has_f16 = scalar == TypeKind::kF16;
  return known = type;
}

const Type* Types::Matrix(const Type* column, uint32_t columns) {
  if (!column->Is(TypeKind::kVector)) return Array(column, columns);
  return Intern(TypeKind::kMatrix, column, columns, [&] {
    Type type =
        ArrayOf(column, columns, arena_.Copy(Cat("mat", columns, "x", column->name.substr(3))));
    type.kind = TypeKind::kMatrix;
    return type;
  });
}

const Type* Types::Array(const Type* element, uint32_t count) {
  return Intern(TypeKind::kArray, element, count, [&] {
    return ArrayOf(element, count,
                   arena_.Copy(count == 0 ? Cat("array<", element->name, ">")
                                          : Cat("array<", element->name, ", ", count, ">")));
  });
}

const Type* Types::OverrideSizedArray(const Type* element, std::string_view length,
                                      uint32_t default_count) {
  Type type =
      ArrayOf(element, default_count, arena_.Copy(Cat("array<", element->name, ", ", length, ">")));
  type.is_overridable = true;
  return arena_.New<Type>(type);
}

const Type* Types::Atomic(const Type* scalar) {
  return Intern(TypeKind::kAtomic, scalar, 0, [&] {
    return Type{TypeKind::kAtomic, 0, scalar, arena_.Copy(Cat("atomic<", scalar->name, ">")), 4, 4};
  });
}

const Type* Types::Pointer(const Type* pointee) {
  return Intern(TypeKind::kPointer, pointee, 0, [&] {
    Type type = {TypeKind::kPointer, 0, pointee,
                 arena_.Copy(Cat("ptr<function, ", pointee->name, ">"))};
    type.has_f16 = pointee->has_f16;
    return type;
  });
}

const Type* Types::Handle(TypeKind kind, std::string_view name, Access access) {
  if (const auto found = handles_.find(name); found != handles_.end()) return found->second;
  Type* type = arena_.New<Type>(kind, 0U, nullptr, arena_.Copy(name));
  type->access = access;
  return handles_[type->name] = type;
}

const Type* Types::Texture(const TextureShape& shape) {
  constexpr std::string_view kAccess[] = {"read", "write", "read_write"};
  std::string dimension(ViewDimensionName(shape.dimension));
  std::replace(dimension.begin(), dimension.end(), '-', '_');
  if (!shape.format.empty()) {
    return Handle(TypeKind::kTexture,
                  Cat("texture_storage_", dimension, "<", shape.format, ", ",
                      kAccess[static_cast<size_t>(shape.access)], ">"),
                  shape.access);
  }
  const std::string_view multisampled = shape.multisampled ? "multisampled_" : "";
  if (shape.depth)
    return Handle(TypeKind::kTexture, Cat("texture_depth_", multisampled, dimension));
  return Handle(TypeKind::kTexture,
                Cat("texture_", multisampled, dimension, "<", shape.sampled->name, ">"));
}

const Type* Types::Sampler(bool comparison) {
  return Handle(TypeKind::kSampler, comparison ? "sampler_comparison" : "sampler");
}

const Type* Types::BuiltinResult(const Member& first, const Member& second) {
  Type* type = arena_.New<Type>();
  type->members = arena_.Copy<Member>({{first, second}});
  return type;
}

const Type* Types::Struct(std::string_view name, std::span<const Member> members) {
  Type* type = arena_.New<Type>(TypeKind::kStruct);
  type->name = namer_.Claim(Sanitize(arena_, name, "Struct"));
  const std::span<Member> copies = arena_.Copy(members);
  Namer member_names(arena_, members.size());
  for (size_t i = 0; i < copies.size(); ++i) {
    Member& member = copies[i];
    member.name = Sanitize(arena_, member.name, "", /*is_member=*/true);
    member.name = member_names.Claim(member.name.empty() ? arena_.Copy(Cat("m", i)) : member.name);
    member.offset = RoundUp(type->size, member.type->align);
    type->size = member.offset + (member.size != 0 ? member.size : member.type->size);
    type->align = std::max(type->align, member.type->align);
    type->has_f16 |= member.type->has_f16;
  }
  type->size = RoundUp(std::min(type->size, kHugeSize), type->align);
  type->members = copies;
  type->index = static_cast<uint32_t>(structs_.size());
  structs_.push_back(type);
  return type;
}

bool HasLiteral(float value) {
  return std::isfinite(value) && !(value == 0 && std::signbit(value));
}

bool FitsUniformBuffer(const Type* type) {
  std::vector<const Type*> pending = {type};
  absl::flat_hash_map<const Type*, bool> seen;
  while (!pending.empty()) {
    type = pending.back();
    pending.pop_back();
    if (type->Is(TypeKind::kArray)) {
      if (type->count == 0 || type->element->Stride() % 16 != 0) return false;
      pending.push_back(type->element);
    }
    uint64_t earliest = 0;
    for (const Member& member : type->members) {
      if (member.offset < earliest) return false;
      if (!member.type->Is(TypeKind::kStruct) && !member.type->Is(TypeKind::kArray)) continue;
      if (member.offset % 16 != 0) return false;
      earliest = member.offset + RoundUp(member.type->size, 16);
      if (seen.try_emplace(member.type).second) pending.push_back(member.type);
    }
  }
  return true;
}

std::string_view ViewDimensionName(TextureDimension dimension) {
  constexpr std::string_view kNames[] = {"1d", "2d", "2d-array", "3d", "cube", "cube-array"};
  return kNames[static_cast<size_t>(dimension)];
}

}  // namespace spv2wgsl::target
