// The one way to change a module. A rewriter starts as an editable copy of a `Module`, or as
// nothing, and `Finish` makes a new `Module` of it. To turn `a - b` into `a + -b`:
//
//   Rewriter out(module);
//   out.ForEachInFunctions([&](Node& inst) {
//     if (inst.op != OpISub) return;
//     const auto sub = As<Binary>(inst);
//     out.Replace(inst, OpIAdd, {sub.left, out.Emit(OpSNegate, inst.type, {sub.right})});
//   });
//   return out.Finish();
//
// New code goes to a cursor, and takes the cursor's origin. Types and constants are made once each,
// and are put before the declarations that use them. Every accessor is total, since some passes run
// before validation and others carry on after an error.
#ifndef SPV2WGSL_SPIRV_REWRITER_H_
#define SPV2WGSL_SPIRV_REWRITER_H_

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "spirv/code.h"
#include "spirv/grammar.h"
#include "spirv/module.h"
#include "support/arena.h"

namespace spv2wgsl::spirv {

// Operands, from a braced list, a vector or a span.
using Words = absl::Span<const uint32_t>;

// `words`, and then `text` as a literal string.
std::vector<uint32_t> WithString(Words words, std::string_view text);

class Rewriter {
 public:
  struct Block {
    explicit Block(Node& label_node) : label(label_node) {}

    Id id() const { return label.id; }
    Node& terminator() const { return code.back(); }
    // The first instruction that is neither a phi nor a variable.
    Node& AfterPhis() const;
    // The merge instruction, or else the terminator.
    Node& AfterBody() const;

    Node& label;
    Code code;  // With the merge instruction and the terminator.
  };

  struct Function {
    explicit Function(Node& definition_node) : definition(definition_node) {}

    Id id() const { return definition.id; }

    Node& definition;
    Code parameters;
    Code variables;  // The added ones, which will open the first block.
    std::vector<Block*> blocks;
    bool removed = false;
  };

  struct Cursor {
    Node* before = nullptr;
    Function* function = nullptr;
    Origin origin;
  };

  // `module` must outlive this.
  explicit Rewriter(const Module& module);
  // An empty module, whose first id will be `first_id`.
  Rewriter(uint32_t version, Id first_id);

  // The last call.
  std::unique_ptr<Module> Finish();

  // Reading.

  // As it was before any edit. Names and decorations are looked up here.
  const Module& original() const { return original_; }
  // The instruction whose result is `id`, old or new, as it is now. A removed one is still found.
  const Instruction& operator[](Id id) const;
  const Instruction& TypeOf(Id value) const { return (*this)[(*this)[value].type]; }
  Node* Find(Id id) { return id < definitions_.size() ? definitions_[id] : nullptr; }
  Code& section(Section which) { return sections_[static_cast<size_t>(which)]; }
  // Those of `original()` at the same indices, and then the added ones.
  std::deque<Function>& functions() { return functions_; }

  // Calls `visit(Node&)` with the definition, the parameters, and each label and instruction.
  template <typename Visitor>
  static void ForEachIn(Function& function, Visitor visit) {
    visit(function.definition);
    for (Node& parameter : function.parameters) visit(parameter);
    for (Block* block : function.blocks) {
      visit(block->label);
      if (block == function.blocks[0]) {
        for (Node& variable : function.variables) visit(variable);
      }
      for (Node& inst : block->code) visit(inst);
    }
  }

  // Calls `visit(Node&)` with each instruction of each block, with the cursor before it. Functions
  // that are added meanwhile are not visited.
  template <typename Visitor>
  void ForEachInFunctions(Visitor visit) {
    for (size_t i = 0, count = functions_.size(); i < count; ++i) {
      Function& function = functions_[i];
      if (function.removed) continue;
      for (Block* block : std::vector(function.blocks)) {
        for (Node& inst : block->code) {
          cursor = {&inst, &function, inst.origin};
          visit(inst);
        }
      }
    }
  }

  // Changing instructions. `Node` has `Remove` and `MoveBefore`.

  // These two keep the result id, the type and the origin.
  void Replace(Node& inst, spv::Op op, Words operands);
  void SetOperands(Node& inst, Words operands) { Replace(inst, inst.op, operands); }
  // In place, so that a span of the operands sees it.
  static void SetOperand(Node& inst, uint32_t position, uint32_t word);
  // Sets each operand that is an id to `map(id)`.
  template <typename Map>
  void MapIds(Node& inst, Map map) {
    for (const uint32_t position : IdPositions(*this, inst)) {
      SetOperand(inst, position, map(inst[position]));
    }
  }
  // In the finished module, `to` stands wherever `from` is an operand or a result type, but for
  // names and decorations. Nothing changes until then.
  void ReplaceUses(Id from, Id to);

  // Adding instructions. Whether one has a result is up to the grammar.

  Id NewId();
  // These two give a node that is in no list yet. `id` is 0 if there is no result; otherwise the
  // node becomes its definition.
  Node& Make(spv::Op op, Id type, Id id, Words operands);
  Node& Copy(const Instruction& inst, Id id);

  // Moves the cursor within its function, and takes the origin of `inst`.
  void Before(Node& inst) { cursor = {&inst, cursor.function, inst.origin}; }
  void After(Node& inst) { cursor = {&inst.next(), cursor.function, inst.origin}; }
  // Keeps the origin.
  void AtEnd(Code& code) { cursor.before = &code.past_end(); }
  // Adds an instruction at the cursor. Returns its result, or 0.
  Id Emit(spv::Op op, Id type, Words operands);
  Id EmitGlsl(uint32_t number, Id type, Words operands);
  void Return(Id value);  // Or 0.
  // A variable of the cursor's function.
  Id LocalVariable(Id type, std::string_view name, Id initializer = 0);

  // Adding blocks and functions. An id that was not given is new.

  // It is in no function until it is put in `blocks`.
  Block& MakeBlock(Id label = 0);
  // Appends a block to the cursor's function, and moves the cursor there.
  Block& BeginBlock(Id label = 0);
  // Moves what is at and after the cursor, which is in `block`, to a new block that follows it, and
  // mends the phis of its successors. The cursor is left at the end of `block`, which is open.
  // Do not split a loop's header. The cost grows with the function's blocks.
  Block& Split(Block& block);
  // Makes it the cursor's function. Save and restore `cursor` to write one in the middle of
  // another.
  Function& BeginFunction(Id result_type, Id id = 0);
  Id AddParameter(Function& function, Id type);
  // Gives it the OpTypeFunction of its result and its parameters as they are now.
  void UpdateSignature(Function& function);
  // With new ids, and the names of the old. Decorations are not copied.
  Function& CopyFunction(Function& function);
  // A helper function, one for all requests with this name, `variant` and parameter types. The
  // first calls `write(parameters)` with the cursor in its first block, and ends the block that is
  // left open by returning the result of `write`, or nothing for 0. The cursor is then put back.
  Id SharedFunction(std::string_view name, Words variant, Words parameter_types,
                    const std::function<Id(const std::vector<Id>&)>& write);

  // Adding to the module.

  // Appends to the opcode's section. Returns the result, or 0.
  Id Declare(spv::Op op, Id type, Words operands);
  // The same, unless an equal one is there already. The original's structures, arrays with a
  // stride, variables and specialization constants equal nothing. Do not edit what was shared.
  Id Shared(spv::Op op, Id type, Words operands);

  Id VoidType() { return Shared(spv::Op::OpTypeVoid, 0, {}); }
  Id BoolType() { return Shared(spv::Op::OpTypeBool, 0, {}); }
  Id IntType(uint32_t bits, bool is_signed);
  Id UintType() { return IntType(32, false); }
  Id FloatType(uint32_t bits) { return Shared(spv::Op::OpTypeFloat, 0, {bits}); }
  Id VectorType(Id scalar, uint32_t count);  // `scalar` for a count of 1.
  Id PointerType(spv::StorageClass storage, Id pointee);
  Id Bool(bool value);
  Id Uint(uint32_t value) { return Shared(spv::Op::OpConstant, UintType(), {value}); }
  // A scalar with these bits, or a vector with them in each component.
  Id Constant(Id type, uint64_t bits);
  // `ListInterfaces` then puts it in the entry points that use it.
  Id GlobalVariable(spv::StorageClass storage, Id type, std::string_view name, Id initializer = 0);

  // An empty name is none. These four add, and replace nothing.
  void Name(Id id, std::string_view name);
  void MemberName(Id type, uint32_t member, std::string_view name);
  void Decorate(Id id, spv::Decoration decoration, Words operands = {},
                uint32_t member = Module::kNoMember);
  void DecorateWithString(Id id, spv::Decoration decoration, std::string_view text,
                          uint32_t member = Module::kNoMember);
  // Removes the original's decoration, unless it comes from a group.
  void Undecorate(Id id, spv::Decoration decoration, uint32_t member = Module::kNoMember);
  void Require(spv::Capability capability) { Shared(spv::Op::OpCapability, 0, {Word(capability)}); }
  void Require(std::string_view extension);
  void RequireVersion(uint32_t version);

  Cursor cursor;

 private:
  Node& Adopt(const Instruction& inst);
  Id MakeVariable(Code& code, spv::StorageClass storage, Id type, std::string_view name,
                  Id initializer);
  void IndexShared();
  Id Replacement(Id id);
  void ApplyReplacements();
  void SortGlobals();
  void DropStaleAnnotations();

  std::unique_ptr<Module> empty_;
  const Module& original_;
  uint32_t version_;
  Arena arena_;
  std::vector<Node*> definitions_;  // By id.
  std::array<Code, kSectionCount> sections_;
  std::deque<Block> blocks_;
  std::deque<Function> functions_;
  bool has_shared_ = false;
  absl::flat_hash_map<std::vector<uint32_t>, Node*> shared_;  // By opcode, type and operands.
  absl::flat_hash_map<std::vector<uint32_t>, Id> shared_functions_;
  absl::flat_hash_set<Id> requested_;  // The original's ids that the pass may have used anywhere.
  absl::flat_hash_map<Id, Id> replacements_;
  absl::flat_hash_map<Id, Id> copied_from_;  // To an id of the original.
  bool has_decorations_ = false;
  // By target, member and decoration.
  absl::flat_hash_map<std::array<uint32_t, 3>, std::vector<Node*>> decorations_;
};

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_REWRITER_H_
