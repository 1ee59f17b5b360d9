#include "interface/environment.h"

#include <algorithm>

namespace spv2wgsl::interface {

void Environment::Require(wgsl::Extension extension) const {
  struct Row {
    wgsl::Extension extension;
    bool Extensions::*available;
  };
  constexpr Row kRows[] = {{wgsl::kF16, &Extensions::f16},
                           {wgsl::kSubgroups, &Extensions::subgroups},
                           {wgsl::kClipDistances, &Extensions::clip_distances},
                           {wgsl::kDualSourceBlending, &Extensions::dual_source_blending},
                           {wgsl::kPrimitiveIndex, &Extensions::primitive_index}};
  for (const Row& row : kRows) {
    if (row.extension == extension && !(options.extensions.*row.available)) {
      Error("missing-extension",
            Cat("this needs the WGSL extension '", wgsl::NameOf(extension),
                "', which the options say the target lacks"),
            "allow the extension, or compile the shader without the feature");
    }
  }
  // The writer enables f16 itself, if any survives.
  if (extension != wgsl::kF16) builder.module().extensions |= extension;
}

bool Environment::Exhausted() const {
  // The tree takes about ten times the bytes of its text.
  constexpr uint64_t kBytesPerCharacter = 8;
  constexpr uint64_t kFloor = uint64_t{1} << 20;
  if (builder.arena().size() <= kFloor + kBytesPerCharacter * options.limits.output_bytes) {
    return false;
  }
  ReportOutputLimit();
  return true;
}

void Environment::ReportOutputLimit() const {
  diagnostics.Error("limit", nullptr,
                    Cat("the translation is larger than the limit output_bytes (",
                        options.limits.output_bytes, ")"),
                    "raise the limit if the module is trusted");
}

Id InnermostElement(const spirv::Module& module, Id type) {
  while (IsArray(module[type])) type = module[type][0];
  return type;
}

bool IsOpaque(const spirv::Module& module, Id type) {
  const spv::Op op = module[InnermostElement(module, type)].op;
  return op == spv::Op::OpTypePointer || op == spv::Op::OpTypeImage ||
         op == spv::Op::OpTypeSampler || op == spv::Op::OpTypeSampledImage;
}

Numeric NumericOf(const spirv::Module& module, Id type) {
  const spirv::Instruction* scalar = &module[type];
  if (scalar->op == spv::Op::OpTypeMatrix) scalar = &module[(*scalar)[0]];
  uint32_t count = 1;
  if (scalar->op == spv::Op::OpTypeVector) {
    count = std::clamp((*scalar)[1], 1U, 4U);
    scalar = &module[(*scalar)[0]];
  }
  const bool is_integer = scalar->op == spv::Op::OpTypeInt;
  const bool sized = is_integer || scalar->op == spv::Op::OpTypeFloat;
  return {scalar->op, sized ? std::clamp((*scalar)[0], 8U, 64U) : 32,
          is_integer && (*scalar)[1] != 0, count};
}

}  // namespace spv2wgsl::interface
