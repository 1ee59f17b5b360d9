#include "spv2wgsl/declarations.h"

#include "api/pipeline.h"
#include "interface/resources.h"
#include "interface/texture_shape.h"
#include "interface/usage.h"
#include "load/bytes.h"
#include "spirv/types.h"

namespace spv2wgsl {
namespace {

using spv::Op;

DeclaredResource ResourceOf(const spirv::Module& module, Id variable) {
  const spirv::Instruction& type =
      module[spirv::InnermostElement(module, spirv::PointeeOf(module, variable))];
  const bool is_combined = type.op == Op::OpTypeSampledImage;
  DeclaredResource resource = {
      .slot = {module.Decoration(variable, spv::Decoration::DescriptorSet).value_or(0),
               module.Decoration(variable, spv::Decoration::Binding).value_or(0)},
      .name = std::string(interface::SourceName(module, variable)),
      .has_image = is_combined || type.op == Op::OpTypeImage,
      .has_sampler = is_combined || type.op == Op::OpTypeSampler};
  if (resource.has_image) {
    const interface::ImageType image(module, type.id);
    resource.lacks_format = image.storage && image.format == spv::ImageFormat::Unknown;
    resource.has_length = image.dim == spv::Dim::Buffer;
  } else if (type.op == Op::OpTypeStruct) {
    resource.has_length = module[type[type.size - 1]].op == Op::OpTypeRuntimeArray;
  }
  return resource;
}

bool IsResource(const spirv::Instruction& inst) {
  return inst.op == Op::OpVariable &&
         interface::IsResourceStorage(spirv::As<spirv::Variable>(inst).storage);
}

}  // namespace

std::optional<Declarations> ListDeclarations(std::string_view bytes, const Options& options) {
  Diagnostics diagnostics(/*strict=*/false, {"all"});
  std::vector<uint32_t> words;
  if (!load::ToWords(bytes, options, diagnostics, words)) return std::nullopt;
  // Options apply to the legalized module, where a kernel has buffers and constants of our making.
  const auto program = api::Prepare({words}, options, diagnostics);
  if (program == nullptr) return std::nullopt;

  const spirv::Module& module = *program->module;
  Declarations declarations;
  for (const spirv::Instruction& inst : module.globals()) {
    if (const auto id = module.Decoration(inst.id, spv::Decoration::SpecId)) {
      declarations.constants.push_back({*id, std::string(module.Name(inst.id))});
    } else if (IsResource(inst)) {
      declarations.resources.push_back(ResourceOf(module, inst.id));
    }
  }
  return declarations;
}

}  // namespace spv2wgsl
