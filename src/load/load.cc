#include "load/load.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "load/complaint.h"
#include "load/decoder.h"
#include "load/screen.h"
#include "source/opt/build_module.h"
#include "source/opt/ir_context.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

namespace opt = spvtools::opt;
using spv::Op;

Decoded Parse(std::span<const uint32_t> words, Diagnostics& diagnostics) {
  if (Decoded decoded = DecodeCommonModule(words); decoded.ir != nullptr) return decoded;
  Complaint complaint;
  auto context = spvtools::BuildModule(SPV_ENV_UNIVERSAL_1_6, complaint.Consumer(), words.data(),
                                       words.size(), /*extra_line_tracking=*/false);
  if (context != nullptr) {
    context->SetMessageConsumer(
        [](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
  } else if (!ExplainByFeature(words, diagnostics)) {
    diagnostics.Error("invalid", nullptr, "invalid SPIR-V: " + complaint.message);
  }
  return {std::move(context)};
}

spirv::Module::Contents Flatten(const Decoded& decoded, size_t word_count) {
  const opt::Module& module = *decoded.ir->module();
  spirv::Module::Contents out{.version = module.version(), .bound = module.id_bound()};
  out.instructions.reserve(std::min(size_t{out.bound} * 2 + 32, word_count));
  out.words.resize(word_count);  // They all came from the input.
  uint32_t* next = out.words.data();

  const auto add = [&](const opt::Instruction& source) {
    // opt numbers instructions as it loads them, OpLine included.
    spirv::Instruction inst{.op = source.opcode(), .origin = Origin(source.unique_id())};
    if (inst.op == Op::OpNop) return;
    auto operand = source.begin();
    if (source.HasResultType()) inst.type = (operand++)->words[0];
    if (source.HasResultId()) inst.id = (operand++)->words[0];
    uint32_t* at = next;
    // Of OpSource, only the language and its version.
    for (const auto end = inst.op == Op::OpSource ? operand + 2 : source.end(); operand != end;
         ++operand) {
      if (operand->words.size() == 1) {
        *at++ = operand->words[0];
      } else {
        at = std::copy(operand->words.begin(), operand->words.end(), at);
      }
    }
    inst.size = static_cast<uint32_t>(at - std::exchange(next, at));
    out.instructions.push_back(inst);
  };
  const auto add_all = [&](const auto& range) {
    for (const opt::Instruction& inst : range) add(inst);
  };

  add_all(module.capabilities());
  add_all(module.extensions());
  add_all(module.ext_inst_imports());
  for (const opt::Instruction* mode :
       {module.GetMemoryModel(), module.GetSampledImageAddressMode()}) {
    if (mode != nullptr) add(*mode);
  }
  add_all(module.entry_points());
  add_all(module.execution_modes());
  for (const opt::Instruction& inst : module.debugs1()) {
    if (spirv::SectionOf(inst.opcode()) == spirv::Section::kSources) add(inst);
  }
  for (const spirv::Instruction& name : decoded.names) {
    next = std::copy_n(name.words, name.size, next);
    out.instructions.push_back(name);
  }
  add_all(module.debugs2());
  add_all(module.annotations());
  add_all(module.types_values());
  for (const opt::Function& function : module) {
    add(function.DefInst());
    function.ForEachParam([&add](const opt::Instruction* parameter) { add(*parameter); });
    for (const opt::BasicBlock& block : function) {
      add(*block.GetLabelInst());
      add_all(block);
    }
  }
  out.words.resize(static_cast<size_t>(next - out.words.data()));
  return out;
}

}  // namespace

Loaded Load(Input input, const Limits& limits, Diagnostics& diagnostics) {
  std::vector<uint32_t> storage;
  const std::span<const uint32_t> words = Screen(input.words, limits, diagnostics, storage);
  if (words.empty()) return {};
  auto original = std::make_shared<UserModule>(input, words, std::move(storage));
  diagnostics.set_locator(original);

  Decoded decoded = Parse(words, diagnostics);
  if (decoded.ir == nullptr) return {};
  auto module = std::make_unique<spirv::Module>(Flatten(decoded, words.size()));
  if (const spirv::Instruction* stray = module->out_of_bounds()) {
    diagnostics.Error("invalid", stray->origin,
                      "invalid SPIR-V: a result id is not below the id bound in the header");
    return {};
  }
  return {std::move(module), std::move(original), std::move(decoded.ir)};
}

bool ExplainByFeature(std::span<const uint32_t> words, Diagnostics& diagnostics) {
  bool explained = false;
  bool has_usable_stage = false;
  std::vector<std::string> extensions;
  std::vector<spv::ExecutionModel> other_stages;
  Op unknown = Op::OpNop;
  spirv::ForEachRawInstruction(words, [&](const spirv::Instruction& in) {
    if (in.op == Op::OpExtension) extensions.emplace_back(in.String(0));
    if (unknown == Op::OpNop && spirv::NameOf(in.op) == "Unknown") unknown = in.op;
    if (in.op != Op::OpEntryPoint) return;
    using enum spv::ExecutionModel;
    const spv::ExecutionModel model{in[0]};
    const bool usable =
        model == Vertex || model == Fragment || model == GLCompute || model == Kernel;
    has_usable_stage |= usable;
    if (!usable && spirv::NameOf(model) != "Unknown") other_stages.push_back(model);
  });
  if (!has_usable_stage) {
    for (const spv::ExecutionModel model : other_stages) {
      diagnostics.Unsupported(nullptr, "the " + std::string(spirv::NameOf(model)) + " stage",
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

}  // namespace spv2wgsl::load
