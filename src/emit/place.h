// What a pointer leads to, and loads and stores through it.
//
// A place whose stored type is not its value's is read and written part by part, down to what is.
//
//   b.a[i] = x, with a stride of 16      ->    b.a[i].value = x;
//   v = b.v, for a vec3 at offset 4      ->    v = vec3f(b.v[0], b.v[1], b.v[2]);
#ifndef SPV2WGSL_EMIT_PLACE_H_
#define SPV2WGSL_EMIT_PLACE_H_

#include <cstdint>

#include "emit/body.h"
#include "emit/word_buffer.h"

namespace spv2wgsl::emit {

struct Place {
  enum class Kind : uint8_t {
    kTyped,
    kWords,    // In a buffer of words.
    kMembers,  // An input or output structure, whose members are separate variables.
  };

  Kind kind = Kind::kTyped;
  bool is_point_size = false;
  Id type = 0;

  const Expr* reference = nullptr;
  const interface::Layout* layout = nullptr;  // Null if it is plain.
  const Expr* column = nullptr;  // Set if this is a column of the row-major `reference`.

  WordAddress address;
  interface::MatrixLayout matrix;
  uint32_t component_stride = 0;  // Of a column of a row-major matrix.

  Id variable = 0;  // Of kMembers.
};

Place Locate(Body& body, const Pointer& pointer);
Place PartOf(Body& body, const Place& place, const Expr* index);

const Expr* Load(Body& body, const Place& place);
void Store(Body& body, const Place& place, const Expr* value);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_PLACE_H_
