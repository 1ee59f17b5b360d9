// Turns arbitrary text into identifiers that are legal, distinct, and hide nothing predeclared.
#ifndef SPV2WGSL_TARGET_NAMES_H_
#define SPV2WGSL_TARGET_NAMES_H_

#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "support/arena.h"

namespace spv2wgsl::target {

// `text` with each run of illegal characters as one underscore, or `fallback` if nothing is left.
// A keyword, reserved word or predeclared name gets a trailing underscore, unless it names a
// member, which hides nothing and so need only avoid the first two.
std::string_view Sanitize(Arena& arena, std::string_view text, std::string_view fallback,
                          bool is_member = false);

// The names in scope.
class Namer {
 public:
  explicit Namer(Arena& arena, size_t expected) : arena_(arena), names_(expected) {}

  // Takes `name`, which is sanitized already, or else the first free one of name_1, name_2, ...
  std::string_view Claim(std::string_view name);
  // Takes exactly `name`, if it is free.
  bool TryClaim(std::string_view name);
  void Release(std::string_view name) { names_[name].taken = false; }

 private:
  struct Entry {
    bool taken = false;
    uint32_t last_suffix = 0;
  };

  Arena& arena_;
  absl::flat_hash_map<std::string_view, Entry> names_;
};

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_NAMES_H_
