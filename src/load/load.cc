#include "load/load.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "load/decoder.h"
#include "load/unnamed.h"
#include "load/words.h"
#include "source/opt/build_module.h"
#include "source/opt/ir_context.h"
#include "spirv-tools/libspirv.hpp"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

// The first error that SPIRV-Tools reports.
struct Complaint {
  spvtools::MessageConsumer Consumer() {
    return [this](spv_message_level_t level, const char*, const spv_position_t& position,
                  const char* text) {
      if (level > SPV_MSG_ERROR || !message.empty()) return;
      message = text;
      index = position.index;
    };
  }

  std::string message;
  size_t index = 0;
};

// A module that SPIRV-Tools rejects may only be newer than it is. If the module plainly needs
// something that WebGPU lacks, that is the more useful thing to say. Returns whether it did.
bool ExplainByFeature(std::span<const uint32_t> words, Diagnostics& diagnostics) {
  bool explained = false;
  bool has_usable_stage = false;
  std::vector<std::string> extensions;
  std::vector<spv::ExecutionModel> other_stages;
  Op unknown = Op::OpNop;
  ForEachRawInstruction(words, [&](const Instruction& in) {
    if (in.op == Op::OpExtension) extensions.emplace_back(in.String(0));
    if (unknown == Op::OpNop && NameOf(in.op) == "Unknown") unknown = in.op;
    if (in.op != Op::OpEntryPoint) return;
    using enum spv::ExecutionModel;
    const spv::ExecutionModel model{in[0]};
    const bool usable =
        model == Vertex || model == Fragment || model == GLCompute || model == Kernel;
    has_usable_stage |= usable;
    if (!usable && NameOf(model) != "Unknown") other_stages.push_back(model);
  });
  if (!has_usable_stage) {
    for (const spv::ExecutionModel model : other_stages) {
      diagnostics.Unsupported(nullptr, "the " + std::string(NameOf(model)) + " stage",
                              "WebGPU has vertex, fragment and compute stages");
      explained = true;
    }
  }
  if (unknown != Op::OpNop && !extensions.empty()) {
    diagnostics.Unsupported(
        nullptr,
        absl::StrCat("the instruction with opcode ", static_cast<uint32_t>(unknown),
                     " (the module declares ", absl::StrJoin(extensions, ", "), ")"),
        "compile the shader without the extension that it belongs to");
    explained = true;
  }
  return explained;
}

// The validator numbers instructions from 1, and counts OpLine.
const opt::Instruction* InstructionAt(std::span<const uint32_t> words, const opt::Module& module,
                                      size_t number) {
  size_t seen = 0;
  size_t index = 0;
  Op op = Op::Max;
  ForEachRawInstruction(words, [&](const Instruction& in) {
    if (++seen == number) op = in.op;
    const bool is_visited = in.op != Op::OpLine && in.op != Op::OpNoLine && in.op != Op::OpNop;
    if (seen < number && is_visited) ++index;
  });
  const opt::Instruction* found = nullptr;
  module.ForEachInst([&](const opt::Instruction* instruction) {
    if (instruction->opcode() != Op::OpNop && index-- == 0) found = instruction;
  });
  return found != nullptr && found->opcode() == op ? found : nullptr;
}

spv_result_t RunValidator(std::span<const uint32_t> words, Rules rules, bool friendly_names,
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

std::unique_ptr<opt::IRContext> Load(std::span<const uint32_t> words, Diagnostics& diagnostics) {
  if (auto context = DecodeCommonModule(words)) return context;
  Complaint complaint;
  auto context = spvtools::BuildModule(SPV_ENV_UNIVERSAL_1_6, complaint.Consumer(), words.data(),
                                       words.size(), /*extra_line_tracking=*/false);
  if (context != nullptr) {
    context->SetMessageConsumer(
        [](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
  } else if (!ExplainByFeature(words, diagnostics)) {
    diagnostics.Error("invalid", nullptr, "invalid SPIR-V: " + complaint.message);
  }
  return context;
}

std::vector<uint32_t> ToBinary(const opt::IRContext& context) {
  std::vector<uint32_t> words;
  context.module()->ToBinary(&words, /*skip_nop=*/true);
  return words;
}

bool Validate(std::span<const uint32_t> words, const Module& module, Rules rules,
              Diagnostics& diagnostics) {
  Complaint complaint;
  const std::vector<uint32_t> unnamed = WithoutNames(words, module);
  const spv_result_t result = RunValidator(unnamed.empty() ? words : unnamed, rules,
                                           /*friendly_names=*/false, complaint);
  if (result == SPV_SUCCESS) return true;
  if (result == SPV_ERROR_INVALID_CFG && rules == Rules::kVulkanBeforeControlFlow) return true;
  if (ExplainByFeature(words, diagnostics)) return false;

  complaint = {};
  RunValidator(words, rules, /*friendly_names=*/true, complaint);
  const opt::Instruction* at = InstructionAt(words, *module.context().module(), complaint.index);
  std::string_view message = complaint.message;
  while (message.ends_with('\n')) message.remove_suffix(1);
  // The last line is the instruction, which a diagnostic has a field for.
  if (at != nullptr) message = message.substr(0, message.rfind("\n  "));
  diagnostics.Error("invalid", at, "invalid SPIR-V: " + std::string(message));
  return false;
}

}  // namespace spv2wgsl::load
