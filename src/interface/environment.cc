#include "interface/environment.h"

#include <algorithm>

namespace spv2wgsl::interface {

void Environment::Require(target::Extension extension) {
  const auto* info =
      std::ranges::find(target::kExtensions, extension, &target::ExtensionInfo::extension);
  if (!(options.extensions.*info->available)) {
    Error("missing-extension",
          Cat("this needs the WGSL extension '", info->name,
              "', which the options say the target lacks"),
          "allow the extension, or compile the shader without the feature");
  }
  if (extension != target::kF16) extensions |= extension;
}

bool Environment::Exhausted() const {
  // The tree takes about ten times the bytes of its text.
  constexpr uint64_t kBytesPerCharacter = 8;
  constexpr uint64_t kFloor = uint64_t{1} << 20;
  if (arena.size() <= kFloor + kBytesPerCharacter * options.limits.output_bytes) {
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

}  // namespace spv2wgsl::interface
