#include "legalize/producers/kernel/spaces.h"

#include <numeric>

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

constexpr Id kRawMemory = 0;

}  // namespace

Space SpaceOfRoot(const Source& in, Id root) {
  const spv::StorageClass storage = in.ShapeOfValue(root).storage;
  if (in[root].op != OpVariable || storage == spv::StorageClass::Function ||
      storage == spv::StorageClass::Private) {
    return kPrivate;
  }
  return storage == spv::StorageClass::Workgroup ? kLocal : kConstant;
}

Spaces::Spaces(const Source& in, const Kernels& kernels, const Places& places)
    : in_(in), places_(places), sets_(in.module().bound()), edges_(in.module().bound()) {
  sets_[kRawMemory] = Only(kGlobal);
  for (const Places::Root& root : places.roots()) {
    if (places.Typed(root.id) == nullptr) sets_[root.id] = Only(SpaceOfRoot(in, root.id));
  }
  for (const Id variable : places.in_tables()) Flow(variable, kRawMemory);
  for (const Kernels::Function& node : kernels.functions) {
    for (const spirv::Instruction& parameter : node.function->parameters) {
      if (!node.is_kernel) continue;
      const bool local = in.shape(parameter.type).storage == spv::StorageClass::Workgroup;
      sets_[in.IsByVal(parameter.id) ? Cell(parameter.id) : parameter.id] |=
          Only(local ? kLocalArguments : kGlobal);
    }
    for (const spirv::Block& block : node.function->blocks) {
      for (const spirv::Instruction& instruction : block.body) Visit(instruction);
      if (block.terminator->op == OpReturnValue) {
        Flow(As<spirv::Unary>(*block.terminator).operand, node.function->definition->id);
      }
    }
  }

  std::vector<Id> work(sets_.size());
  std::iota(work.begin(), work.end(), 0);
  while (!work.empty()) {
    const Id from = work.back();
    work.pop_back();
    for (const Id to : edges_[from]) {
      if ((sets_[from] & ~sets_[to]) == 0) continue;
      sets_[to] |= sets_[from];
      work.push_back(to);
    }
  }
}

void Spaces::Visit(const spirv::Instruction& instruction) {
  const spv::Op op = instruction.op;
  const bool gives_pointer = in_.shape(instruction.type).has_pointer;
  if (op == OpLoad) {
    if (gives_pointer) Flow(Cell(As<spirv::Load>(instruction).pointer), instruction.id);
  } else if (op == OpStore) {
    const auto store = As<spirv::Store>(instruction);
    if (in_.ShapeOfValue(store.object).has_pointer) Flow(store.object, Cell(store.pointer));
  } else if (op == OpCopyMemory || op == OpCopyMemorySized) {
    const auto copy = As<spirv::CopyMemory>(instruction);
    Flow(Cell(copy.from), Cell(copy.to));
  } else if (op == OpFunctionCall) {
    Flow(As<spirv::FunctionCall>(instruction).function, instruction.id);
    for (const auto& [parameter, argument] : in_.Arguments(instruction)) {
      if (in_.IsByVal(parameter)) {
        Flow(Cell(argument), Cell(parameter));
      } else {
        Flow(argument, parameter);
      }
    }
  } else if (op == OpConvertUToPtr || op == OpConvertPtrToU ||
             (op == OpBitcast && !IsPointerCast(in_, instruction))) {
    const Id operand = As<spirv::Unary>(instruction).operand;
    if (gives_pointer) Flow(kRawMemory, instruction.id);
    if (in_.ShapeOfValue(operand).has_pointer) Flow(operand, kRawMemory);
  } else if (gives_pointer && op != OpVariable) {
    for (const Id input : in_.Inputs(instruction)) {
      if (in_.ShapeOfValue(input).has_pointer) Flow(input, instruction.id);
    }
  }
}

void Spaces::Flow(Id from, Id to) {
  if (from < edges_.size() && to < edges_.size()) edges_[from].push_back(to);
}

Id Spaces::Cell(Id pointer) const {
  const Place* place = places_.Typed(pointer);
  return place != nullptr ? place->root : kRawMemory;
}

SpaceSet Spaces::Of(Id pointer) const {
  const SpaceSet found = pointer < sets_.size() ? sets_[pointer] : 0;
  const auto within = [&](SpaceSet allowed, Space otherwise) {
    return (found & allowed) != 0 ? found & allowed : Only(otherwise);
  };
  switch (in_.ShapeOfValue(pointer).storage) {
    case spv::StorageClass::Function:
    case spv::StorageClass::Private:
      return Only(kPrivate);
    case spv::StorageClass::Workgroup:
      return within(Only(kLocal) | Only(kLocalArguments), kLocal);
    case spv::StorageClass::Generic:
      return within(~SpaceSet{0}, kGlobal);
    default:
      return within(Only(kGlobal) | Only(kConstant), kGlobal);
  }
}

}  // namespace spv2wgsl::legalize::kernel
