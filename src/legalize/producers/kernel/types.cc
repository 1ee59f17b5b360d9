#include "legalize/producers/kernel/types.h"

#include <algorithm>

#include "spirv/words.h"

namespace spv2wgsl::legalize::kernel {

using enum spv::Op;

Id Types::Lower(Id type) {
  if (const auto found = lowered_.find(type); found != lowered_.end()) return found->second;
  const Id result = Build(type, false);
  return lowered_[type] = result;
}

Id Types::LowerWithLayout(Id type) {
  if (const auto found = with_layout_.find(type); found != with_layout_.end()) return found->second;
  const Id result = Build(type, true);
  return with_layout_[type] = result;
}

const memory::Layout& Types::LayoutOf(Id type) {
  using Kind = memory::Layout::Kind;
  const auto [entry, is_new] = layouts_.try_emplace(type);
  memory::Layout& layout = entry->second;
  if (!is_new) return layout;
  const Shape& shape = in_.shape(type);
  layout.type = Lower(type);
  layout.size = shape.size;
  if (shape.kind == Shape::kBool) {
    layout.kind = Kind::kBool;
  } else if (shape.kind == Shape::kVector || shape.kind == Shape::kArray) {
    const bool is_vector = shape.kind == Shape::kVector;
    const Id element = is_vector ? shape.element : shape.flat_element;
    layout.kind = is_vector ? Kind::kVector : Kind::kArray;
    layout.element = &LayoutOf(element);
    layout.count = is_vector ? shape.count : shape.flat_count;
    layout.stride = in_.shape(element).size;
  } else if (shape.kind == Shape::kStruct) {
    layout.kind = Kind::kStruct;
    for (size_t i = 0; i < shape.members.size(); ++i) {
      layout.members.push_back({&LayoutOf(shape.members[i]), shape.offsets[i]});
    }
  }
  return layout;
}

void Types::RequireInUniformBuffer(uint32_t bits) {
  if (bits == 16) out_.Require(spv::Capability::UniformAndStorageBuffer16BitAccess);
  if (bits != 8) return;
  out_.Require(spv::Capability::UniformAndStorageBuffer8BitAccess);
  out_.Require("SPV_KHR_8bit_storage");
}

Id Types::Build(Id type, bool with_layout) {
  const Shape& shape = in_.shape(type);
  const auto part = [&](Id id) { return with_layout ? LowerWithLayout(id) : Lower(id); };
  const auto array = [&](Id element, uint32_t length) {
    if (!with_layout) return out_.ArrayType(element, length);
    const Id id = out_.Declare(OpTypeArray, 0, {element, out_.Uint(length)});
    out_.Decorate(id, spv::Decoration::ArrayStride, {shape.size / std::max(length, 1U)});
    return id;
  };
  if (shape.size >= kMaxBytes || shape.flat_count >= kMaxBytes) {
    in_.RefuseSize("a value of 16 MiB or more");
    return out_.UintType();
  }
  switch (shape.kind) {
    case Shape::kBool:
      if (with_layout) in_.Refuse("A bool kernel argument", "pass an integer");
      return out_.BoolType();
    case Shape::kInt:
    case Shape::kFloat:
      if (shape.bits != shape.size * 8) {
        in_.Refuse("An integer that is not 8, 16, 32 or 64 bits wide",
                   "turn off SPV_INTEL_arbitrary_precision_integers");
      }
      if (with_layout) RequireInUniformBuffer(shape.bits);
      return shape.kind == Shape::kFloat && shape.bits < 64 ? out_.Float(shape.bits)
                                                            : out_.Int(shape.size * 8);
    case Shape::kVector: {
      const Id vector = out_.VectorType(part(shape.element), std::min(shape.count, 4U));
      return shape.wide() ? array(vector, shape.count / 4) : vector;
    }
    case Shape::kArray:
      return array(part(shape.flat_element), shape.flat_count);
    case Shape::kStruct: {
      Ids members;
      for (const Id member : shape.members) members.push_back(part(member));
      const Id id = out_.Declare(OpTypeStruct, 0, members);
      std::string_view name = in_.module().Name(type);
      if (name.starts_with("struct.")) name.remove_prefix(name.find('.') + 1);
      out_.Name(id, name);
      for (uint32_t i = 0; i < members.size(); ++i) {
        out_.MemberName(id, i, in_.module().MemberName(type, i));
        if (with_layout) out_.MemberOffset(id, i, shape.offsets[i]);
      }
      return id;
    }
    case Shape::kPointer:
    case Shape::kHandle:
      return out_.UintType();
    case Shape::kNone:
      if (in_[type].op != OpTypeVoid) {
        in_.Refuse(spirv::NameOf(in_[type].op), "use the types of OpenCL C");
      }
  }
  return out_.VoidType();
}

Id Types::LowerConstant(Id constant) {
  if (const auto found = lowered_.find(constant); found != lowered_.end()) return found->second;
  const Id result = BuildConstant(in_[constant]);
  return lowered_[constant] = result;
}

Id Types::BuildConstant(const spirv::Instruction& constant) {
  const Id type = Lower(constant.type);
  const Shape& shape = in_.shape(constant.type);
  if (spirv::IsZeroConstant(constant.op)) return out_.Null(type);
  if (constant.op == OpConstantTrue) return out_.Constant(type, 1);
  if (constant.op == OpConstant) return out_.Constant(type, *in_.Integer(constant.id));
  if (spirv::IsScalarSpecConstant(constant.op)) {
    const Id id = out_.Declare(constant.op, type, constant.From(0));
    out_.Name(id, in_.module().Name(constant.id));
    if (const auto spec_id = in_.module().Decoration(constant.id, spv::Decoration::SpecId)) {
      out_.Decorate(id, spv::Decoration::SpecId, {*spec_id});
    }
    return id;
  }
  if (!spirv::IsCompositeConstant(constant.op)) {
    RefuseConstant(constant);
    return out_.Null(type);
  }
  if (shape.flat_count > spirv::kMaxConstituents) {
    in_.RefuseSize("a constant array of more than 65,532 elements");
    return out_.Null(type);
  }
  Ids parts;
  for (const Id part : constant.From(0)) {
    if (shape.kind == Shape::kArray) {
      Flatten(part, parts);
    } else {
      parts.push_back(LowerConstant(part));
    }
  }
  if (!shape.wide()) return out_.Shared(constant.op, type, parts);
  Ids quads;
  for (auto lane = parts.begin(); parts.end() - lane >= 4; lane += 4) {
    quads.push_back(out_.Shared(constant.op, out_.Part(type), Ids(lane, lane + 4)));
  }
  return out_.Shared(constant.op, type, quads);
}

void Types::Flatten(Id constant, Ids& elements) {
  const Shape& shape = in_.ShapeOfValue(constant);
  if (shape.kind != Shape::kArray) {
    elements.push_back(LowerConstant(constant));
  } else if (spirv::IsZeroConstant(in_[constant].op)) {
    elements.insert(elements.end(), shape.flat_count, out_.Null(Lower(shape.flat_element)));
  } else if (spirv::IsCompositeConstant(in_[constant].op)) {
    for (const Id part : in_[constant].From(0)) Flatten(part, elements);
  } else {
    RefuseConstant(in_[constant]);
  }
}

void Types::RefuseConstant(const spirv::Instruction& constant) {
  if (const std::string_view missing = in_.shape(constant.type).missing; !missing.empty()) {
    in_.Refuse(missing, "pass the data in a global buffer");
  } else {
    in_.Refuse("A constant expression in a variable's initializer",
               "assign the value in the kernel");
  }
}

}  // namespace spv2wgsl::legalize::kernel
