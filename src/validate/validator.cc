#include "validate/validator.h"

#include <string>
#include <vector>

#include "load/complaint.h"
#include "load/load.h"
#include "spirv/printer.h"
#include "validate/unnamed.h"
#include "validate/validation_cost.h"

namespace spv2wgsl::validate {
namespace {

using load::Complaint;

spv_result_t Run(std::span<const uint32_t> words, Rules rules, bool friendly_names,
                 Complaint& complaint) {
  spvtools::Context context(rules == Rules::kUniversal ? SPV_ENV_UNIVERSAL_1_6
                                                       : SPV_ENV_VULKAN_1_3);
  context.SetMessageConsumer(complaint.Consumer());
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  options.SetWorkgroupScalarBlockLayout(true);
  options.SetAllowLocalSizeId(true);
  options.SetFriendlyNames(friendly_names);
  spv_const_binary_t binary{words.data(), words.size()};
  return spvValidateWithOptions(context.CContext(), options, &binary, nullptr);
}

}  // namespace

bool RunValidator(const Subject& subject, Rules rules, const Limits& limits,
                  Diagnostics& diagnostics) {
  const spirv::Module& module = subject.module;
  const bool is_rewritten = subject.words.empty();
  const std::vector<uint32_t> binary = is_rewritten ? ToBinary(module) : std::vector<uint32_t>();
  const std::span<const uint32_t> words = is_rewritten ? binary : subject.words;
  if (!CheckValidationCost(words, module, subject.graphs, limits, diagnostics)) return false;

  Complaint complaint;
  const std::vector<uint32_t> unnamed = WithoutNames(words, module);
  const spv_result_t result =
      Run(unnamed.empty() ? words : unnamed, rules, /*friendly_names=*/false, complaint);
  if (result == SPV_SUCCESS) return true;
  if (result == SPV_ERROR_INVALID_CFG && rules == Rules::kVulkanBeforeControlFlow) return true;
  if (load::ExplainByFeature(words, diagnostics)) return false;

  complaint = {};
  Run(words, rules, /*friendly_names=*/true, complaint);
  // The validator numbers instructions as origins do.
  const Origin at = is_rewritten ? OriginInBinary(module, complaint.index)
                                 : Origin(static_cast<uint32_t>(complaint.index));
  std::string_view message = complaint.message;
  while (message.ends_with('\n')) message.remove_suffix(1);
  // The last line is the instruction, which a diagnostic has a field for.
  if (at != nullptr) message = message.substr(0, message.rfind("\n  "));
  diagnostics.Error("invalid", at, "invalid SPIR-V: " + std::string(message));
  return false;
}

}  // namespace spv2wgsl::validate
