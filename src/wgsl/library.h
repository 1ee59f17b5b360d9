// The functions that the output may need and WGSL lacks. They are written in library/*.wgsl, which
// the build embeds, and only the declarations that a module reaches are copied into it.
//
// A file that opens with `alias T = ...;` is generic: each of its functions is made for the type
// that its caller asks for, and U, I, F and B are the u32, i32, f32 and bool types of that width.
//
//   fn is_nan(x: T) -> B    ->    fn is_nan_vec2f(x: vec2f) -> vec2<bool>
//
// A generic function calls another for its own type, and any other function calls one for f32. A
// declaration (`fn`, `const` or `struct`) starts in the first column, and no local has its name.
// Comments take whole lines, and are not copied. test/wgsl/library.test.mjs has Dawn and naga check
// each file, for the types on its `// variants:` line.
#ifndef SPV2WGSL_WGSL_LIBRARY_H_
#define SPV2WGSL_WGSL_LIBRARY_H_

#include <functional>
#include <string>
#include <string_view>

#include "target/types.h"

namespace spv2wgsl::wgsl {

struct LibraryEntry {
  std::string_view name;
  std::string_view text;
  bool is_generic = false;

  bool IsVariable() const { return text.starts_with("var"); }
};

// Null if the library has no such declaration.
const LibraryEntry* FindInLibrary(std::string_view name);

// The text of `entry` for the type `variant`. `rename` gives the final name of each declaration
// that it names, itself included.
std::string Instantiate(const LibraryEntry& entry, const target::Type* variant,
                        target::Types& types,
                        const std::function<std::string_view(const LibraryEntry&)>& rename);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_LIBRARY_H_
