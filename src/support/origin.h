// Where in the user's module something comes from. It is carried through every pass, and costs
// nothing until a diagnostic has a `Locator` look it up.
#ifndef SPV2WGSL_SUPPORT_ORIGIN_H_
#define SPV2WGSL_SUPPORT_ORIGIN_H_

#include <cstddef>
#include <cstdint>

namespace spv2wgsl {

// An instruction of the user's module, or none, for which `nullptr` stands.
class Origin {
 public:
  constexpr Origin() = default;
  constexpr Origin(std::nullptr_t) {}  // NOLINT(google-explicit-constructor)
  constexpr explicit Origin(uint32_t number) : number_(number) {}

  // Its place in the module as loaded, counting from 1; 0 for none.
  constexpr uint32_t number() const { return number_; }

  friend constexpr bool operator==(Origin, Origin) = default;

 private:
  uint32_t number_ = 0;
};

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_ORIGIN_H_
