#include "interface/specialization.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "interface/constant_values.h"
#include "spirv/constant_folder.h"

namespace spv2wgsl::interface {
namespace {

using spv::Op;

// WGSL rejects such a right operand in an override-expression, whatever the left one is.
bool IsUndefinedFor(Op op, uint64_t right) {
  return spirv::IsShift(op) ? right >= 32 : spirv::IsIntegerDivision(op) && right == 0;
}

spirv::Instruction OperationOf(const spirv::Instruction& inst) {
  return inst.op == Op::OpSpecConstantOp ? As<spirv::SpecConstantOp>(inst).operation : inst;
}

}  // namespace

Specialization::Specialization(Environment& env, const Usage& usage)
    : env_(env), module_(env.module) {
  for (const spirv::Instruction& inst : module_.globals()) {
    if (spirv::IsCompositeConstant(inst.op) &&
        BuiltInOf(module_, inst.id) == spv::BuiltIn::WorkgroupSize) {
      workgroup_size_ = inst.id;
    }
    if (!spirv::IsSpecConstant(inst.op)) continue;
    order_.push_back(inst.id);
    constants_[inst.id].bits = spirv::LiteralBits(module_, inst.id);
  }
  ApplyOptions();
  if (order_.empty()) return;
  for (const Id id : order_) Add(module_[id]);
  FindSizes(usage);
  FindDisputedIds();
  for (const Id offset : usage.sample_offsets()) MarkClosure(offset, &Constant::fixed);

  // Constants that share a SpecId are one constant.
  absl::flat_hash_set<uint32_t> fixed_ids;
  for (const Id id : order_) {
    const auto spec_id = module_.Decoration(id, spv::Decoration::SpecId);
    if (spec_id && constants_[id].fixed) fixed_ids.insert(*spec_id);
  }
  for (const Id id : order_) {
    Constant& constant = constants_[id];
    const auto spec_id = module_.Decoration(id, spv::Decoration::SpecId);
    if (constant.open && spec_id && fixed_ids.contains(*spec_id)) {
      env_.at = &module_[id];
      std::string_view reason = "size an array or offset a sample as it does";
      if (!constant.expressible) reason = "hold its value";
      if (constant.disputed) reason = "stand for constants with different types or defaults";
      env_.Warning("fixed-specialization-constant",
                   Cat("specialization constant ", *spec_id, " (", spirv::Describe(module_, id),
                       ") is fixed at its default, because an override cannot ", reason),
                   Cat("choose its value with --constant ", *spec_id, "=VALUE"));
      constant.fixed = true;
    }
    Add(module_[id]);
  }
}

void Specialization::FindDisputedIds() {
  const auto describe = [&](Id id) {
    const Numeric type = NumericOf(module_, module_[id].type);
    return std::tuple(type.op, type.bits, constants_[id].bits);
  };
  absl::flat_hash_map<uint32_t, Id> first_with_id;
  for (const Id id : order_) {
    const auto spec_id = module_.Decoration(id, spv::Decoration::SpecId);
    if (!spec_id) continue;
    const Id first = first_with_id.try_emplace(*spec_id, id).first->second;
    if (describe(first) == describe(id)) continue;
    for (const Id each : {first, id}) constants_[each].fixed = constants_[each].disputed = true;
  }
}

void Specialization::ApplyOptions() {
  for (const auto& [key, text] : env_.options.constants) {
    absl::flat_hash_set<uint32_t> spec_ids;
    for (const Id id : order_) {
      const auto spec_id = module_.Decoration(id, spv::Decoration::SpecId);
      if (spec_id && (module_.Name(id) == key || Cat(*spec_id) == key)) spec_ids.insert(*spec_id);
    }
    // As in Vulkan, a value for a constant that this stage lacks has no effect.
    for (const Id id : order_) {
      const auto spec_id = module_.Decoration(id, spv::Decoration::SpecId);
      if (!spec_id || !spec_ids.contains(*spec_id)) continue;
      env_.at = &module_[id];
      const Numeric type = NumericOf(module_, module_[id].type);
      if (const auto bits = ParseConstant(text, type)) {
        constants_[id].bits = spirv::ZeroExtend(*bits, type.bits);
        constants_[id].fixed = true;
      } else {
        env_.Error(
            "option",
            Cat("'", text, "' is not a value of the type of specialization constant '", key, "'"));
      }
    }
  }
}

Id Specialization::Forward(Id id) const {
  const spirv::Instruction operation = OperationOf(module_[id]);
  if (operation.op != Op::OpCompositeExtract) return id;
  const auto extract = As<spirv::CompositeExtract>(operation);
  Id part = extract.composite;
  for (const uint32_t index : extract.indices) {
    if (!spirv::IsCompositeConstant(module_[part].op)) return id;
    part = module_[part][index];
  }
  return part;
}

std::span<const Id> Specialization::OperandsOf(Id id) const {
  if (!spirv::IsOneOf(module_[id].op, Op::OpSpecConstantComposite, Op::OpSpecConstantOp)) return {};
  // Literals follow the ids of any operation that has both.
  const spirv::Instruction operation = OperationOf(module_[id]);
  return operation.From(0).first(spirv::IdPositions(module_, operation).size());
}

void Specialization::Add(const spirv::Instruction& inst) {
  Constant& constant = constants_[inst.id];
  const Numeric type = NumericOf(module_, inst.type);
  if (spirv::IsScalarSpecConstant(inst.op)) {
    constant.open = !constant.fixed && module_.Has(inst.id, spv::Decoration::SpecId);
    constant.expressible =
        type.bits != 64 && (!type.IsFloat() || target::HasLiteral(spirv::FloatValue(
                                                   constant.bits.value_or(0), type.bits)));
    constant.fixed |= !constant.expressible;
    return;
  }
  const Id forwarded = Forward(inst.id);
  const std::span<const Id> operands =
      forwarded != inst.id ? std::span(&forwarded, 1) : OperandsOf(inst.id);
  constant.open = false;
  constant.expressible = type.bits == 32 && OperationOf(inst).op != Op::OpSMod;
  absl::InlinedVector<uint64_t, 3> values;
  for (const Id operand : operands) {
    if (const auto found = constants_.find(operand); found != constants_.end()) {
      constant.open |= found->second.open;
      constant.expressible &= found->second.expressible || !found->second.open;
    }
    if (const auto bits = Evaluate(operand)) values.push_back(*bits);
  }
  if (values.size() == 2 && !IsOpen(operands[1]) && IsUndefinedFor(OperationOf(inst).op, values[1]))
    constant.expressible = false;
  const Op type_op = module_[inst.type].op;
  if (values.size() != operands.size() || values.empty() || !spirv::IsScalarType(type_op)) return;
  const auto bits = forwarded != inst.id
                        ? values[0]
                        : spirv::FoldConstant(OperationOf(inst).op, values,
                                              NumericOf(module_, module_[operands[0]].type).bits);
  if (bits) constant.bits = spirv::ZeroExtend(*bits, type.bits);
}

void Specialization::MarkClosure(Id id, bool Constant::*flag) {
  std::vector<Id> pending = {id};
  while (!pending.empty()) {
    id = pending.back();
    pending.pop_back();
    const auto found = constants_.find(id);
    if (found == constants_.end() || std::exchange(found->second.*flag, true)) continue;
    if (Forward(id) != id) {
      pending.push_back(Forward(id));
    } else {
      pending.insert(pending.end(), OperandsOf(id).begin(), OperandsOf(id).end());
    }
  }
}

void Specialization::FindSizes(const Usage& usage) {
  const auto mark_size = [&](Id id) {
    const auto found = constants_.find(id);
    if (found == constants_.end()) return;
    MarkClosure(id, found->second.expressible ? &Constant::size : &Constant::fixed);
  };
  std::vector<Id> types;  // In use, where an override cannot size them.
  for (const EntryUsage& entry : usage.entries()) {
    for (const Id id : WorkgroupSizeIds(*entry.entry)) mark_size(id);
    for (const Id variable : entry.globals) {
      const spirv::Instruction& type = module_[PointeeOf(module_, variable)];
      const bool may_stay_open = StorageOf(module_, variable) == spv::StorageClass::Workgroup &&
                                 type.op == Op::OpTypeArray && !usage.Has(variable, kWhole);
      if (may_stay_open) mark_size(As<spirv::TypeArray>(type).length);
      types.push_back(may_stay_open ? ElementOf(type) : type.id);
    }
  }
  for (uint32_t i = 0; i < module_.functions().size(); ++i) {
    if (!usage.OfFunction(i).IsReached()) continue;
    for (const spirv::Block& block : module_.functions()[i].blocks) {
      for (const spirv::Instruction& inst : block.body) {
        types.push_back(inst.op == Op::OpVariable ? PointeeOf(module_, inst.id) : inst.type);
      }
    }
  }
  std::vector<bool> seen(module_.bound());
  while (!types.empty()) {
    const spirv::Instruction& type = module_[types.back()];
    types.pop_back();
    if (type.id == 0 || seen[type.id]) continue;
    seen[type.id] = true;
    if (type.op == Op::OpTypeArray)
      MarkClosure(As<spirv::TypeArray>(type).length, &Constant::fixed);
    if (IsArray(type)) types.push_back(ElementOf(type));
    if (type.op == Op::OpTypeStruct) types.insert(types.end(), type.words, type.words + type.size);
  }
}

std::optional<uint64_t> Specialization::Evaluate(Id id) const {
  const spirv::Instruction& inst = module_[id];
  if (!spirv::IsSpecConstant(inst.op)) return spirv::LiteralBits(module_, inst.id);
  const auto found = constants_.find(id);
  return found != constants_.end() ? found->second.bits : std::nullopt;
}

bool Specialization::IsOpen(Id id) const {
  const auto found = constants_.find(id);
  return found != constants_.end() && found->second.open;
}

std::vector<Id> Specialization::SourcesOf(Id id) const {
  absl::flat_hash_set<Id> reached = {id};
  std::vector<Id> sources;
  for (auto each = order_.rbegin(); each != order_.rend(); ++each) {
    if (!reached.contains(*each)) continue;
    if (module_.Has(*each, spv::Decoration::SpecId)) sources.push_back(*each);
    if (Forward(*each) != *each) {
      reached.insert(Forward(*each));
    } else {
      reached.insert(OperandsOf(*each).begin(), OperandsOf(*each).end());
    }
  }
  std::reverse(sources.begin(), sources.end());
  return sources;
}

bool Specialization::IsSize(Id id) const {
  const auto found = constants_.find(id);
  return found != constants_.end() && found->second.size;
}

std::array<Id, 3> Specialization::WorkgroupSizeIds(const spirv::EntryPoint& entry) const {
  if (entry.model != spv::ExecutionModel::GLCompute) return {};
  if (const spirv::Instruction& size = module_[workgroup_size_]; size.id != 0) {
    return {size[0], size[1], size[2]};
  }
  for (const spirv::Instruction& inst : module_.execution_modes()) {
    const auto mode = As<spirv::ExecutionMode>(inst);
    if (mode.function == entry.function && mode.mode == spv::ExecutionMode::LocalSizeId &&
        mode.operands.size() == 3)
      return {mode.operands[0], mode.operands[1], mode.operands[2]};
  }
  return {};
}

}  // namespace spv2wgsl::interface
