// The WGSL type of each SPIR-V value, and how memory with an explicit layout holds it.
//
// An 8 or 16-bit integer is an i32 or u32, extended as its declared signedness says. A 64-bit one
// is a vec2u, and a vector of those is an array.
//
// Most buffers hold plain values, with @size to fill the gaps. Otherwise the stored type differs
// from the value's, and a `Layout` tells loads and stores how:
//
//   float a[4], stride 16               ->  array<Padded, 4>, of { @size(16) value: f32 }
//   row-major mat2x3                    ->  mat3x2f
//   vec3 at an offset of 4              ->  array<f32, 3>
//   vec2 with a component stored alone  ->  array<f32, 2>
//   uint that atomics reach             ->  atomic<u32>
//
// This is a choice of the plan, and not a pass. A pass would copy the module for each row-major
// matrix, which most HLSL has, and would lose the product that absorbs the transposition.
#ifndef SPV2WGSL_INTERFACE_TYPE_TABLE_H_
#define SPV2WGSL_INTERFACE_TYPE_TABLE_H_

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "interface/environment.h"
#include "interface/specialization.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {

struct Layout {
  enum class Kind : uint8_t {
    kPlain,
    kAtomic,
    kStruct,
    kSequence,  // An array, a vector as its scalars, or a matrix as its columns or rows.
  };
  struct Field {
    static constexpr uint32_t kWhole =
        UINT32_MAX;  // The one member is stored without its structure.

    uint32_t index = 0;  // In the stored structure.
    const Layout* layout = nullptr;
  };

  Kind kind = Kind::kPlain;
  const target::Type* stored = nullptr;
  const Layout* element = nullptr;
  bool padded = false;      // Each element is the one member of a larger structure.
  bool transposed = false;  // The elements are rows.
  std::span<const Field> fields;
};

// What a structure's member says of the matrices in it.
struct MatrixLayout {
  uint32_t stride = 0;
  bool row_major = false;
};

MatrixLayout MatrixLayoutOf(const spirv::Module& module, Id type, uint32_t member);

class TypeTable {
 public:
  TypeTable(Environment& env, const Usage& usage, const Specialization& specialization);

  // Reports a type that WGSL cannot hold, and gives a stand-in.
  const target::Type* Of(Id type) {
    return type < values_.size() && values_[type] != nullptr ? values_[type] : Make(type);
  }

  // The elements of an array, components of a vector, columns of a matrix or members of a
  // structure; 0 for a runtime array.
  uint32_t PartCount(Id type);
  // The bytes that `type` spans under its explicit layout, with one element of a runtime array.
  uint64_t ExplicitSize(Id type, MatrixLayout matrix = {});

  // `variable` is the one whose atomic uses and stores of components apply, or 0. For a buffer the
  // result is null if no WGSL type has the same offsets and an alignment of at most `align`.
  const Layout* BufferLayout(Id type, Id variable, uint32_t align = 16) {
    return Lay({type, {}, align, variable, usage_.Of(variable) & (kAtomic | kSplit)});
  }
  const Layout* WorkgroupLayout(Id type, Id variable) { return BufferLayout(type, variable, 0); }

 private:
  struct Request {
    Id type;
    MatrixLayout matrix;
    uint32_t align;  // What the offset is known to be a multiple of; 0 without an explicit layout.
    Id variable;
    Uses uses;  // Which of kAtomic and kSplit reach this part of it.
  };

  void RefuseLength(Id length, uint64_t value);
  const target::Type* Make(Id type);
  const target::Type* MakeScalarOrVector(Id type);
  const target::Type* MakeStruct(const spirv::Instruction& type);
  const Layout* Lay(const Request& request);
  const Layout* LayScalarOrVector(const target::Type* type, uint32_t align, Uses uses);
  const Layout* LayMatrix(const Request& request);
  const Layout* LayStruct(const Request& request);
  const Layout* Sequence(const Layout* element, uint32_t count, uint32_t stride);
  const Layout* Plain(const target::Type* type);

  Environment& env_;
  const spirv::Module& module_;
  const Usage& usage_;
  const Specialization& specialization_;
  target::Types& types_;
  std::vector<const target::Type*> values_;
  absl::flat_hash_map<std::tuple<Id, uint32_t, bool, uint32_t, Id, Uses>, const Layout*> layouts_;
  absl::flat_hash_map<std::pair<const target::Type*, uint32_t>, const target::Type*> padded_;
  absl::flat_hash_map<Id, uint64_t> struct_sizes_;
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_TYPE_TABLE_H_
