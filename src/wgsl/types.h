// WGSL's types. All but structures are interned, so equal types are equal pointers.
#ifndef SPV2WGSL_WGSL_TYPES_H_
#define SPV2WGSL_WGSL_TYPES_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "support/arena.h"
#include "wgsl/names.h"

namespace spv2wgsl::wgsl {

struct Symbol;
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
  kOpaque,   // A texture, a sampler, or a built-in function's result structure.
};

// What an entry point's parameter or result is connected to.
struct IoAttributes {
  std::string_view builtin;  // If empty, `location` applies.
  uint32_t location = 0;
  std::string_view interpolation;
  int blend_src = -1;
  bool invariant = false;
};

struct Member {
  std::string_view name;
  const Type* type = nullptr;
  uint32_t size = 0;  // An explicit @size, or 0.
  const IoAttributes* io = nullptr;
  uint64_t offset = 0;  // Filled in by `Types::Struct`.
};

struct Type {
  TypeKind kind = TypeKind::kOpaque;
  uint32_t count = 0;             // Components, columns or elements; 0 for a runtime-sized array.
  const Type* element = nullptr;  // The component, column, element or pointee.
  std::string_view name;          // As it is written.
  uint64_t size = 0;  // WGSL "Alignment and Size"; one element of a runtime-sized array.
  uint32_t align = 1;
  std::span<const Member> members;
  Symbol* length = nullptr;   // The override that sizes an array.
  mutable bool used = false;  // The writer has printed it.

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
  uint64_t Stride() const { return (size + align - 1) / align * align; }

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
enum class Access : uint8_t { kRead, kWrite, kReadWrite };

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
  Types(Arena& arena, Namer& namer) : arena_(arena), namer_(namer) {}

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
  const Type* OverrideSizedArray(const Type* element, Symbol* length, uint32_t default_count);
  const Type* Atomic(const Type* scalar);
  const Type* Pointer(const Type* pointee);
  const Type* Texture(const TextureShape& shape);
  const Type* Sampler(bool comparison);
  // The result of `modf`, `frexp` or `atomicCompareExchangeWeak`, which cannot be named.
  const Type* BuiltinResult(const Member& first, const Member& second);
  // Makes the names legal and distinct, and lays the members out.
  const Type* Struct(std::string_view name, std::span<const Member> members);

  // In order of creation, so each follows those it contains.
  std::span<const Type* const> structs() const { return structs_; }

 private:
  static constexpr size_t kScalarKinds = 5;

  template <typename Make>
  const Type* Intern(TypeKind kind, const Type* element, uint32_t count, Make make);
  const Type* Opaque(std::string_view name);

  Arena& arena_;
  Namer& namer_;
  const Type* vectors_[kScalarKinds][5] = {};
  absl::flat_hash_map<std::tuple<TypeKind, const Type*, uint32_t>, const Type*> interned_;
  absl::flat_hash_map<std::string_view, const Type*> opaque_;
  std::vector<const Type*> structs_;
};

// Whether `type` meets WGSL "Address Space Layout Constraints" for a uniform buffer.
bool FitsUniformBuffer(const Type* type);

// "2d-array" and so on, as WebGPU spells them.
std::string_view ViewDimensionName(TextureDimension dimension);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_TYPES_H_
