// Makes the instructions, types, constants and variables that a pass adds, without opt's managers.
#ifndef SPV2WGSL_LEGALIZE_EDITOR_H_
#define SPV2WGSL_LEGALIZE_EDITOR_H_

#include <initializer_list>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "load/module.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize {

namespace opt = spvtools::opt;

class Editor {
 public:
  explicit Editor(const load::Module& module);

  // The module as it was before any edit.
  const load::Module& original() const { return module_; }
  opt::IRContext* context() const { return &module_.context(); }

  Id NewId();
  void SetName(Id id, std::string_view name);
  std::unique_ptr<opt::Instruction> Make(spv::Op op, Id type, Id id,
                                         std::initializer_list<Id> operands) const;

  Id BoolType() { return Global(spv::Op::OpTypeBool, 0, {}); }
  Id UintType() { return Global(spv::Op::OpTypeInt, 0, {32, 0}); }
  Id Bool(bool value);
  Id Uint(uint32_t value) { return Global(spv::Op::OpConstant, UintType(), {value}); }

  // Pointers and handles cannot be kept in a variable.
  bool IsStorable(Id type) const;
  // The variable is declared by the next call of `DeclareVariables`.
  Id NewVariable(Id type, std::string_view name);
  void DeclareVariables(opt::BasicBlock& entry);

  // Deletes an instruction that is in a list.
  static void Remove(const opt::Instruction& instruction);
  // Notes that `id` is gone, so that `Finish` removes its names and decorations.
  void Forget(Id id) { forgotten_.insert(id); }
  void Finish();

 private:
  using Key = std::tuple<spv::Op, Id, uint32_t, uint32_t>;

  // Finds or adds a type or a constant with at most two operands.
  Id Global(spv::Op op, Id type, std::initializer_list<uint32_t> operands);

  const load::Module& module_;
  absl::flat_hash_map<Key, Id> globals_;
  absl::flat_hash_set<Id> forgotten_;
  std::vector<std::unique_ptr<opt::Instruction>> variables_;
};

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_EDITOR_H_
