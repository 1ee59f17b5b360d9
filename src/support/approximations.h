// The codes of what can only be approximated, and so is refused unless the option `allow` has them.
#ifndef SPV2WGSL_SUPPORT_APPROXIMATIONS_H_
#define SPV2WGSL_SUPPORT_APPROXIMATIONS_H_

#include <array>

namespace spv2wgsl {

// What `allow` may hold. docs/translation.md explains each.
inline constexpr std::array kAllowable = {"all",
                                          "array-length",
                                          "comparison-level",
                                          "computed-level",
                                          "early-fragment-tests",
                                          "float-controls",
                                          "helper-invocation",
                                          "integer-sampling",
                                          "interpolate-at",
                                          "memory-order",
                                          "opencl-accuracy",
                                          "point-coord",
                                          "reconvergence",
                                          "rounding-mode",
                                          "sample-position",
                                          "storage-access",
                                          "subgroup-barrier",
                                          "texel-buffer-size",
                                          "texel-offset",
                                          "work-dim"};

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_APPROXIMATIONS_H_
