// Any bytes through the public API: binary modules with their options, assembly text, and the
// other kinds of file that a refusal names.
#include "translation.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input = spv2wgsl::fuzz::AsText(data, size);
  if (spv2wgsl::fuzz::CheckTranslation(input).ok && size % 7 < 3) {
    const auto format = static_cast<spv2wgsl::CfgFormat>(size % 7);
    const spv2wgsl::CfgDump dump = spv2wgsl::DumpCfg(input, format);
    if (dump.ok && format == spv2wgsl::CfgFormat::kJson) spv2wgsl::fuzz::RequireJson(dump.text);
  }
  return 0;
}
