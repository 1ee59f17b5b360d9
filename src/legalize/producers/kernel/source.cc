#include "legalize/producers/kernel/source.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "spirv/constant_folder.h"
#include "spirv/grammar.h"
#include "support/round_up.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Lowering recurses over the parts of a type.
constexpr uint32_t kMaxDepth = 64;
// As OpSource gives it (OpenCL SPIR-V Environment, "Source Language Encoding").
constexpr uint32_t kOpenClC2 = 200000;

constexpr std::pair<spv::Op, std::string_view> kHandles[] = {
    {OpTypeImage, "An OpenCL image"},
    {OpTypeSampler, "An OpenCL image sampler"},
    {OpTypeSampledImage, "An OpenCL image"},
    {OpTypePipe, "A pipe"},
    {OpTypePipeStorage, "A pipe"},
    {OpTypeReserveId, "A pipe"},
    {OpTypeQueue, "Device enqueue"},
    {OpTypeDeviceEvent, "Device enqueue"},
    {OpTypeEvent, ""},
};

uint32_t Saturate(uint64_t value) {
  return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX));
}

}  // namespace

Source::Source(const spirv::Module& module, Diagnostics& diagnostics, Origin& at)
    : module_(module),
      diagnostics_(diagnostics),
      at_(at),
      shapes_(1),
      shape_indices_(module.bound()) {
  const auto model = module.section(spirv::Section::kMemoryModel);
  if (!model.empty() &&
      As<spirv::MemoryModel>(model[0]).addressing != spv::AddressingModel::Physical64) {
    pointer_bytes_ = 4;
  }

  for (const spirv::Instruction& note : module.section(spirv::Section::kSources)) {
    if (note.op != OpSource) continue;
    const auto source = As<spirv::SourceLanguage>(note);
    has_only_relaxed_atomics_ = source.language == spv::SourceLanguage::OpenCL_C &&
                                source.version != 0 && source.version < kOpenClC2;
  }

  // A parameter can have several attributes, and `Module` keeps one decoration of each kind.
  for (const spirv::Instruction& note : module.section(spirv::Section::kDecorations)) {
    if (note.op == OpDecorate) {
      const auto decorate = As<spirv::Decorate>(note);
      if (decorate.decoration == spv::Decoration::FuncParamAttr &&
          decorate.value == Word(spv::FunctionParameterAttribute::ByVal)) {
        by_val_.insert(decorate.target);
      } else if (decorate.decoration == spv::Decoration::SpecId) {
        first_free_spec_id_ = std::max(first_free_spec_id_, decorate.value + 1);
      }
    } else if (note.op == OpGroupDecorate &&
               by_val_.contains(As<spirv::GroupDecorate>(note).group)) {
      for (const Id target : As<spirv::GroupDecorate>(note).targets) by_val_.insert(target);
    }
  }

  for (const spirv::Instruction& global : module.globals()) {
    const Id id =
        global.op == OpTypeForwardPointer ? As<spirv::ForwardPointer>(global).pointer : global.id;
    if (global.type != 0 || id >= module.bound()) continue;
    Shape shape = Measure(module[id]);
    if (shape.kind != Shape::kArray) shape.flat_element = id;
    if (shape.kind == Shape::kArray && !Integer(As<spirv::TypeArray>(global).length)) {
      diagnostics.Unsupported(global.origin, "In a kernel, an array of specialized length",
                              "fix the constant first, with spirv-opt --freeze-spec-const");
    }
    if (shape.depth > kMaxDepth) {
      diagnostics.Error(
          "limit", global.origin,
          absl::StrCat("a Kernel module's type nests more than ", kMaxDepth, " deep"));
      return;
    }
    shape_indices_[id] = static_cast<uint32_t>(shapes_.size());
    shapes_.push_back(std::move(shape));
  }
}

Shape Source::Measure(const spirv::Instruction& type) const {
  Shape result;
  const auto include = [&](const Shape& part) {
    result.depth = std::max(result.depth, part.depth + 1);
    result.scalar_alignment = std::max(result.scalar_alignment, part.scalar_alignment);
    result.misaligned |= part.misaligned;
    result.padded |= part.padded;
    result.has_pointer |= part.has_pointer;
  };
  switch (type.op) {
    case OpTypeBool:
      result.kind = Shape::kBool;
      result.size = 1;
      break;
    case OpTypeInt:
    case OpTypeFloat:
      result.kind = type.op == OpTypeInt ? Shape::kInt : Shape::kFloat;
      result.bits = As<spirv::TypeNumber>(type).width;
      result.size = result.alignment = result.scalar_alignment =
          std::clamp(result.bits / 8, 1U, 8U);
      if (type.op == OpTypeFloat && result.bits == 64)
        result.missing = "Double precision (Float64)";
      break;
    case OpTypeVector: {
      const auto vector = As<spirv::TypeVector>(type);
      const Shape& lane = shape(vector.component);
      include(lane);
      result.kind = Shape::kVector;
      result.element = vector.component;
      result.bits = lane.bits;
      result.missing = lane.missing;
      result.count = std::clamp(vector.count, 2U, 16U);
      result.padded = result.count == 3;
      result.size = result.alignment = lane.alignment * (result.padded ? 4 : result.count);
      break;
    }
    case OpTypeArray: {
      const auto array = As<spirv::TypeArray>(type);
      const Shape& element = shape(array.element);
      include(element);
      result.kind = Shape::kArray;
      result.element = array.element;
      result.count = Saturate(Integer(array.length).value_or(1));
      result.flat_element = element.flat_element;
      result.flat_count = Saturate(uint64_t{result.count} * element.flat_count);
      result.size = Saturate(uint64_t{result.count} * element.size);
      result.alignment = element.alignment;
      result.misaligned |= element.size % element.scalar_alignment != 0;
      break;
    }
    case OpTypeStruct: {
      result.kind = Shape::kStruct;
      const bool packed = module_.Has(type.id, spv::Decoration::CPacked);
      uint64_t end = 0;
      uint64_t used = 0;
      for (const Id id : As<spirv::TypeStruct>(type).members) {
        const Shape& member = shape(id);
        include(member);
        const uint32_t alignment = packed ? 1 : member.alignment;
        result.alignment = std::max(result.alignment, alignment);
        end = RoundUp(end, alignment);
        result.misaligned |= end % member.scalar_alignment != 0;
        result.members.push_back(id);
        result.offsets.push_back(Saturate(end));
        end += member.size;
        used += member.size;
      }
      result.size = Saturate(RoundUp(end, result.alignment));
      result.padded |= used != result.size;
      break;
    }
    case OpTypePointer:
      result.kind = Shape::kPointer;
      result.storage = As<spirv::TypePointer>(type).storage;
      result.element = As<spirv::TypePointer>(type).pointee;
      result.has_pointer = true;
      result.scalar_alignment = 4;
      result.size = result.alignment = pointer_bytes_;
      break;
    default:
      for (const auto& [op, feature] : kHandles) {
        if (op != type.op) continue;
        result.kind = Shape::kHandle;
        result.missing = feature;
        result.size = result.alignment = pointer_bytes_;
      }
  }
  return result;
}

const Shape& Source::shape(Id type) const {
  return shapes_[type < shape_indices_.size() ? shape_indices_[type] : 0];
}

bool Source::HoldsFloats(Id value) const {
  const Shape& whole = ShapeOfValue(value);
  return (whole.kind == Shape::kVector ? shape(whole.element) : whole).kind == Shape::kFloat;
}

std::optional<uint64_t> Source::Integer(Id id, bool or_default) const {
  const spv::Op op = module_[id].op;
  const bool is_known =
      IsOneOf(op, OpConstantNull, OpConstant) || (or_default && op == OpSpecConstant);
  return is_known ? spirv::LiteralBits(module_, id) : std::nullopt;
}

std::vector<Id> Source::Inputs(const spirv::Instruction& instruction) const {
  std::vector<Id> ids;
  spirv::ForEachId(module_, instruction, [&](Id id) { ids.push_back(id); });
  return ids;
}

std::vector<Source::Argument> Source::Arguments(const spirv::Instruction& instruction) const {
  const auto call = As<spirv::FunctionCall>(instruction);
  std::vector<Argument> arguments;
  if (module_[call.function].op != OpFunction) return arguments;
  for (const spirv::Instruction& parameter :
       module_.functions()[module_.IndexOf(call.function)].parameters) {
    const size_t index = arguments.size();
    arguments.push_back({parameter.id, index < call.arguments.size() ? call.arguments[index] : 0});
  }
  return arguments;
}

void Source::Refuse(std::string_view feature, std::string_view hint) {
  diagnostics_.Unsupported(at_, feature, hint);
}

void Source::RefuseSize(std::string_view what) {
  diagnostics_.Error("limit", at_, std::string(what) + " is too large for a Kernel module",
                     "pass large data in a global buffer");
}

void Source::Warn(std::string_view code, std::string message, std::string_view hint) {
  diagnostics_.Warning(code, at_, std::move(message), hint);
}

void Source::Approximate(std::string_view code, std::string message, std::string_view hint) {
  diagnostics_.Approximation(code, at_, std::move(message), hint);
}

}  // namespace spv2wgsl::legalize::kernel
