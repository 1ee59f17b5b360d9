#include "legalize/producers/kernel/places.h"

#include "spirv/unified1/OpenCL.std.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

bool IsNumeric(const Shape& shape) { return shape.bits != 0 && !shape.wide(); }

bool CanStandFor(const Shape& actual, const Shape& wanted) {
  if (actual.kind == Shape::kPointer) return wanted.kind == Shape::kPointer;
  if (!IsNumeric(actual) || !IsNumeric(wanted) || actual.size != wanted.size) return false;
  // Clang loads and stores a vector of three lanes as one of four.
  return !wanted.padded && (!actual.padded || actual.element == wanted.element);
}

// Whether the last operand is a pointer that receives a second result.
bool HasResultPointer(const spirv::Instruction& instruction) {
  using enum OpenCLLIB::Entrypoints;
  for (const uint32_t op : {Fract, Frexp, Lgamma_r, Modf, Remquo, Sincos}) {
    if (As<spirv::ExtInst>(instruction).number == op) return true;
  }
  return false;
}

}  // namespace

bool IsPointerCast(const Source& in, const spirv::Instruction& instruction) {
  const spv::Op op = instruction.op;
  return (op == OpBitcast || op == OpCopyObject || op == OpPtrCastToGeneric ||
          op == OpGenericCastToPtr) &&
         in.shape(instruction.type).kind == Shape::kPointer &&
         in.ShapeOfValue(As<spirv::Unary>(instruction).operand).kind == Shape::kPointer;
}

Places::Places(const Source& in, const Kernels& kernels) : in_(in) {
  for (const Kernels::Function& node : kernels.functions) {
    for (const spirv::Instruction& parameter : node.function->parameters) {
      if (!in.IsByVal(parameter.id)) continue;
      AddRoot(parameter.id, node.owner);
      const Shape& shape = in.shape(in.Pointee(parameter.id));
      if (node.is_kernel ? shape.misaligned || shape.alignment < shape.scalar_alignment
                         : shape.padded) {
        Escape(parameter.id);
      } else {
        as_value_.insert(parameter.id);
      }
    }
  }
  for (const Kernels::Function& node : kernels.functions) {
    std::vector<Id> merged;  // A phi's operand may be defined further on.
    for (const spirv::Block& block : node.function->blocks) {
      for (const spirv::Instruction& instruction : block.body) {
        if (instruction.op == OpVariable) AddRoot(instruction.id, node.owner);
        for (const Id input : in_.Inputs(instruction)) {
          if (in[input].op == OpVariable) AddRoot(input, node.owner);
          if (instruction.op == OpPhi) merged.push_back(input);
        }
        Visit(instruction);
      }
      if (block.terminator->op != OpReturnValue) continue;
      const Id result = As<spirv::Unary>(*block.terminator).operand;
      if (in[result].op == OpVariable) AddRoot(result, node.owner);
      Escape(result);
    }
    for (const Id id : merged) Escape(id);
  }
  FindAddressesInTables();
}

void Places::FindAddressesInTables() {
  std::vector<Id> work;
  for (const Root& root : roots_) {
    if (As<spirv::Variable>(in_[root.id]).initializer != 0 &&
        in_.shape(in_.Pointee(root.id)).has_pointer) {
      work.push_back(root.id);
    }
  }
  absl::flat_hash_set<Id> seen;
  while (!work.empty()) {
    const spirv::Instruction& next = in_[work.back()];
    work.pop_back();
    if (next.id == 0 || !seen.insert(next.id).second) continue;
    if (next.op == OpVariable) Escape(next.id);
    for (const Id input : in_.Inputs(next)) {
      if (in_[input].op == OpVariable) {
        AddRoot(input, kManyKernels);
        in_tables_.push_back(input);
      }
      work.push_back(input);
    }
  }
}

void Places::AddRoot(Id id, Owner owner) {
  const auto [found, is_new] = root_indices_.try_emplace(id, roots_.size());
  if (is_new) {
    roots_.push_back({id, kNoKernel});
    places_[id] = {id, in_.Pointee(id), false, 0, {}};
  }
  roots_[found->second].owner = Join(roots_[found->second].owner, owner);
}

void Places::Visit(const spirv::Instruction& instruction) {
  const spv::Op op = instruction.op;
  if (IsAnyAccessChain(op) || IsPointerCast(in_, instruction)) {
    // A cast has a base, and no indices.
    const auto chain = As<spirv::AccessChain>(instruction);
    if (auto place = IsAnyAccessChain(op) ? Index(chain) : At(chain.base)) {
      places_[instruction.id] = *std::move(place);
    } else {
      Escape(chain.base);
    }
  } else if (op == OpLoad) {
    Access(As<spirv::Load>(instruction).pointer, instruction.type);
  } else if (op == OpStore) {
    const auto store = As<spirv::Store>(instruction);
    Access(store.pointer, in_[store.object].type);
    Escape(store.object);
  } else if (op == OpCopyMemory || op == OpCopyMemorySized) {
    const auto copy = As<spirv::CopyMemory>(instruction);
    const Id type = CopiedType(copy);
    Access(copy.to, type);
    if (!IsZeros(copy.from)) Access(copy.from, type);
  } else if (spirv::IsAtomic(op)) {
    const Id pointer = As<spirv::Atomic>(instruction).pointer;
    const std::optional<Place> place = Accessed(pointer, in_.Pointee(pointer));
    const bool on_integer = place && in_.shape(place->type).kind == Shape::kInt &&
                            in_.shape(in_.Pointee(pointer)).kind == Shape::kInt;
    if (!on_integer || in_.ShapeOfValue(place->root).storage != spv::StorageClass::Workgroup) {
      Escape(pointer);
    }
  } else if (op == OpExtInst && HasResultPointer(instruction)) {
    const Id pointer = spirv::LastOperand(instruction);
    Access(pointer, in_.Pointee(pointer));
  } else if (op == OpFunctionCall) {
    for (const auto& [parameter, argument] : in_.Arguments(instruction)) {
      Access(argument, PassedAsValue(parameter) ? in_.Pointee(parameter) : 0);
    }
  } else if (op != OpLifetimeStart && op != OpLifetimeStop &&
             !(op == OpExtInst && As<spirv::ExtInst>(instruction).number == OpenCLLIB::Printf)) {
    for (const Id input : in_.Inputs(instruction)) Escape(input);
  }
}

std::optional<Place> Places::At(Id pointer) const {
  const auto found = places_.find(pointer);
  if (found == places_.end()) return std::nullopt;
  return Place{found->second.root, found->second.type, found->second.in_array, pointer, {}};
}

// Moves to the part of `place` that `index` selects, or to its first part if `index` is 0.
bool Places::Descend(Place& place, Id index) const {
  const Shape& shape = in_.shape(place.type);
  if (shape.kind == Shape::kArray) {
    const uint32_t scale = index != 0 ? in_.shape(shape.element).flat_count : 0;
    place.steps.push_back({!place.in_array, index, scale});
    place.type = shape.element;
  } else if (shape.kind == Shape::kStruct) {
    const uint64_t member = in_.Integer(index).value_or(0);
    if (member >= shape.members.size()) return false;
    place.steps.push_back({true, 0, static_cast<uint32_t>(member)});
    place.type = shape.members[member];
  } else if (shape.kind == Shape::kVector && !shape.wide() &&
             // In WGSL, a store to one lane may race with a store to another.
             in_.ShapeOfValue(place.root).storage != spv::StorageClass::Workgroup) {
    place.steps.push_back({true, index, index != 0 ? 1U : 0U});
    place.type = shape.element;
  } else {
    return false;
  }
  place.in_array = shape.kind == Shape::kArray;
  return true;
}

std::optional<Place> Places::Index(const spirv::AccessChain& chain) const {
  std::optional<Place> place = At(chain.base);
  if (!place) return std::nullopt;
  while (place->type != in_.Pointee(chain.base)) {
    if (!Descend(*place, 0)) return std::nullopt;
  }
  if (chain.element != 0 && in_.Integer(chain.element) != 0) {
    // From an array inside a struct, the offset may be meant to reach the struct's neighbors.
    const Id outermost = in_.shape(in_.Pointee(place->root)).flat_element;
    if (!place->in_array || in_.shape(place->type).flat_element != outermost) return std::nullopt;
    place->steps.push_back({false, chain.element, in_.shape(place->type).flat_count});
  }
  for (const Id index : chain.indices) {
    if (!Descend(*place, index)) return std::nullopt;
  }
  return place;
}

std::optional<Place> Places::Accessed(Id pointer, Id type) const {
  std::optional<Place> place = At(pointer);
  if (!place) return std::nullopt;
  while (place->type != type && !CanStandFor(in_.shape(place->type), in_.shape(type))) {
    if (!Descend(*place, 0)) return std::nullopt;
  }
  // A row of a flattened array is no object of its own.
  if (place->in_array && in_.shape(place->type).kind == Shape::kArray) return std::nullopt;
  return place;
}

Id Places::TypeOfSize(Id pointer, uint64_t size) const {
  std::optional<Place> place = At(pointer);
  if (!place) return 0;
  while (in_.shape(place->type).size != size) {
    if (!Descend(*place, 0)) return 0;
  }
  return place->type;
}

Id Places::CopiedType(const spirv::CopyMemory& copy) const {
  const std::optional<uint64_t> size =
      copy.inst.op == OpCopyMemory ? in_.shape(in_.Pointee(copy.to)).size : in_.Integer(copy.size);
  if (!size) return 0;
  const Id target = TypeOfSize(copy.to, *size);
  const Id source = TypeOfSize(copy.from, *size);
  if (IsZeros(copy.from)) return target;
  // Padding may hold the bytes of a union's other members, but not in a constant of that type.
  if (source != 0 && source == target &&
      in_.ShapeOfValue(At(copy.from)->root).storage == spv::StorageClass::UniformConstant) {
    return target;
  }
  const Id type = target != 0 ? target : source;
  return in_.shape(type).padded ? 0 : type;
}

bool Places::IsZeros(Id pointer) const {
  const std::optional<Place> place = At(pointer);
  return place && in_.ShapeOfValue(place->root).storage == spv::StorageClass::UniformConstant &&
         in_[As<spirv::Variable>(in_[place->root]).initializer].op == OpConstantNull;
}

void Places::Access(Id pointer, Id type) {
  if (!Accessed(pointer, type)) Escape(pointer);
}

void Places::Escape(Id pointer) {
  if (const auto found = places_.find(pointer); found != places_.end()) {
    raw_.insert(found->second.root);
  }
}

const Place* Places::Typed(Id pointer) const {
  const auto found = places_.find(pointer);
  return found == places_.end() || raw_.contains(found->second.root) ? nullptr : &found->second;
}

}  // namespace spv2wgsl::legalize::kernel
