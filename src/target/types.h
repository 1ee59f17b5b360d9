// The types that WebGPU's shaders and buffers have, with their names, sizes and alignments. The
// interface plan and the WGSL tree share them. All but structures are interned, so equal types are
// equal pointers.
#ifndef SPV2WGSL_TARGET_TYPES_H_
#define SPV2WGSL_TARGET_TYPES_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "support/arena.h"
#include "support/round_up.h"
#include "target/names.h"

namespace spv2wgsl::target {

struct IoAttributes;
struct Type;

enum class TypeKind : uint8_t {
  kBool,
  kI32,
  kU32,
  kF32,
  kF16,
  kVector,
  kMatrix,
  kArray,
  kAtomic,
  kStruct,
  kPointer,  // Into the function address space.
  kTexture,
  kSampler,
  kBuiltinResult,  // Of `modf`, `frexp` or `atomicCompareExchangeWeak`. It cannot be named.
};

enum class Access : uint8_t { kRead, kWrite, kReadWrite };

struct Member {
  std::string_view name;
  const Type* type = nullptr;
  uint32_t size = 0;  // An explicit @size, or 0.
  const IoAttributes* io = nullptr;
  uint64_t offset = 0;  // Filled in by `Types::Struct`.
};

struct Type {
  TypeKind kind = TypeKind::kBuiltinResult;
  uint32_t count = 0;             // Components, columns or elements; 0 for a runtime-sized array.
  const Type* element = nullptr;  // The component, column, element or pointee.
  std::string_view name;          // As it is written.
  uint64_t size = 0;  // WGSL "Alignment and Size"; one element of a runtime-sized array.
  uint32_t align = 1;
  std::span<const Member> members;
  bool has_f16 = false;           // In it, or in any part of it.
  bool is_overridable = false;    // An override sizes this array, and `count` is its default.
  Access access = Access::kRead;  // Of a texture.
  uint32_t index = 0;             // Of a structure, in `Types::structs`.

  bool Is(TypeKind other) const { return kind == other; }
  bool IsScalar() const { return kind <= TypeKind::kF16; }
  // The scalar of a scalar, vector or matrix; anything else is its own.
  const Type* Scalar() const {
    if (kind == TypeKind::kMatrix) return element->element;
    return kind == TypeKind::kVector ? element : this;
  }
  bool IsInteger() const { return Scalar()->Is(TypeKind::kI32) || Scalar()->Is(TypeKind::kU32); }
  bool IsFloat() const { return Scalar()->Is(TypeKind::kF32) || Scalar()->Is(TypeKind::kF16); }
  uint32_t Width() const { return kind == TypeKind::kVector ? count : 1; }
  uint64_t Stride() const { return RoundUp(size, align); }

  // The number of parts of a composite, and the type of one.
  uint32_t PartCount() const {
    return kind == TypeKind::kStruct ? static_cast<uint32_t>(members.size()) : count;
  }
  const Type* Part(uint32_t index) const {
    if (index < members.size()) return members[index].type;
    return element != nullptr ? element : this;
  }
};

enum class TextureDimension : uint8_t { k1d, k2d, k2dArray, k3d, kCube, kCubeArray };

struct TextureShape {
  TextureDimension dimension = TextureDimension::k2d;
  const Type* sampled = nullptr;  // f32, i32 or u32.
  bool depth = false;
  bool multisampled = false;
  std::string_view format;  // Set on a storage texture.
  Access access = Access::kRead;
};

class Types {
 public:
  Types() = default;
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  // All that is named with these types lives here, and takes its name here.
  Arena& arena() { return arena_; }
  Namer& namer() { return namer_; }

  const Type* Scalar(TypeKind kind) { return Vector(kind, 1); }
  const Type* Bool() { return Scalar(TypeKind::kBool); }
  const Type* I32() { return Scalar(TypeKind::kI32); }
  const Type* U32() { return Scalar(TypeKind::kU32); }
  const Type* F32() { return Scalar(TypeKind::kF32); }

  // A width of 1 gives the scalar.
  const Type* Vector(TypeKind scalar, uint32_t width);
  // The scalar or vector as wide as `shape`.
  const Type* Like(const Type* shape, TypeKind scalar) { return Vector(scalar, shape->Width()); }
  const Type* Matrix(const Type* column, uint32_t columns);
  const Type* Array(const Type* element, uint32_t count);
  const Type* OverrideSizedArray(const Type* element, std::string_view length,
                                 uint32_t default_count);
  const Type* Atomic(const Type* scalar);
  const Type* Pointer(const Type* pointee);
  const Type* Texture(const TextureShape& shape);
  const Type* Sampler(bool comparison);
  const Type* BuiltinResult(const Member& first, const Member& second);
  // Makes the names legal and distinct, and lays the members out.
  const Type* Struct(std::string_view name, std::span<const Member> members);

  // In order of creation, so each follows those it contains.
  std::span<const Type* const> structs() const { return structs_; }

 private:
  static constexpr size_t kScalarKinds = 5;

  template <typename Make>
  const Type* Intern(TypeKind kind, const Type* element, uint32_t count, Make make);
  const Type* Handle(TypeKind kind, std::string_view name, Access access = Access::kRead);

  Arena arena_;
  Namer namer_{arena_, 48};
  const Type* vectors_[kScalarKinds][5] = {};
  absl::flat_hash_map<std::tuple<TypeKind, const Type*, uint32_t>, const Type*> interned_;
  absl::flat_hash_map<std::string_view, const Type*> handles_;
  std::vector<const Type*> structs_;
};

// Whether WGSL can spell the value. It has no infinity or NaN, and Dawn reads `-0.0` as +0.
bool HasLiteral(float value);

// Whether `type` meets WGSL "Address Space Layout Constraints" for a uniform buffer.
bool FitsUniformBuffer(const Type* type);

// "2d-array" and so on, as WebGPU spells them.
std::string_view ViewDimensionName(TextureDimension dimension);

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_TYPES_H_
