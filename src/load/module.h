// A read-only view of a module in opt's IR, as dense tables indexed by id.
//
// opt's def-use, type, constant and decoration managers cost more than a whole translation, so
// everything after legalization reads these tables instead. Every accessor is total: an id or an
// operand that does not exist reads as an empty instruction or as 0.
#ifndef SPV2WGSL_LOAD_MODULE_H_
#define SPV2WGSL_LOAD_MODULE_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/unified1/spirv.hpp11"

namespace spvtools::opt {
class Instruction;
class IRContext;
}  // namespace spvtools::opt

namespace spv2wgsl {

using Id = uint32_t;

namespace load {

struct Instruction {
  spv::Op op = spv::Op::OpNop;
  Id type = 0;
  Id id = 0;
  uint32_t size = 0;                // The number of words after the result type and id.
  const uint32_t* words = nullptr;  // Those words.
  const spvtools::opt::Instruction* source = nullptr;

  uint32_t operator[](uint32_t index) const { return index < size ? words[index] : 0; }

  std::span<const uint32_t> From(uint32_t index) const {
    return index < size ? std::span(words + index, size - index) : std::span<const uint32_t>();
  }

  // The literal string that starts at word `index`. It takes `size() / 4 + 1` words.
  std::string_view String(uint32_t index) const;
};

struct Block {
  Id id = 0;
  std::span<const Instruction> body;        // Without the label, the merge and the terminator.
  const Instruction* merge = nullptr;       // OpSelectionMerge, OpLoopMerge or null.
  const Instruction* terminator = nullptr;  // Never null.
};

struct Function {
  const Instruction* definition = nullptr;  // The OpFunction.
  std::span<const Instruction> parameters;
  std::span<const Block> blocks;  // In the module's order. Empty for an import.
};

struct EntryPoint {
  const Instruction* definition = nullptr;  // The OpEntryPoint.
  spv::ExecutionModel model = spv::ExecutionModel::Max;
  Id function = 0;
  std::string_view name;
  std::span<const Id> interface;
};

// Instructions of non-semantic and debug instruction sets are left out of all the lists.
class Module {
 public:
  static constexpr uint32_t kNoMember = UINT32_MAX;
  static constexpr uint32_t kNoIndex = UINT32_MAX;

  // `context` must outlive this, and not change.
  explicit Module(spvtools::opt::IRContext& context);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  spvtools::opt::IRContext& context() const { return context_; }
  Id bound() const { return static_cast<Id>(definitions_.size()); }
  uint32_t version() const { return version_; }
  // The first instruction whose result is not below the bound, or null.
  const Instruction* out_of_bounds() const { return out_of_bounds_; }

  // The instruction whose result is `id`.
  const Instruction& operator[](Id id) const { return *definitions_[id < bound() ? id : 0]; }
  const Instruction& TypeOf(Id value) const { return (*this)[(*this)[value].type]; }

  // The position of a function in `functions()`, or of a label in its function's `blocks`.
  uint32_t IndexOf(Id id) const { return id < bound() ? indices_[id] : kNoIndex; }

  std::span<const EntryPoint> entry_points() const { return entry_points_; }
  std::span<const Instruction> execution_modes() const { return execution_modes_; }
  // Types, constants, OpUndef and variables at module scope.
  std::span<const Instruction> globals() const { return globals_; }
  std::span<const Function> functions() const { return functions_; }

  // Empty if there is none.
  std::string_view Name(Id id) const;
  std::string_view MemberName(Id type, uint32_t member) const;
  std::string_view Semantic(Id id, uint32_t member = kNoMember) const;  // UserSemantic

  // The first operand of a decoration, or 0 if it has none; nothing if it is absent. Decoration
  // groups are expanded. The cost does not grow with the number of members.
  std::optional<uint32_t> Decoration(Id id, spv::Decoration decoration,
                                     uint32_t member = kNoMember) const;
  bool Has(Id id, spv::Decoration decoration, uint32_t member = kNoMember) const {
    return Decoration(id, decoration, member).has_value();
  }
  // Whether anything has one of these decorations. It reads them all.
  bool HasAny(std::initializer_list<spv::Decoration> decorations) const {
    return std::ranges::any_of(annotations_, [&](const Annotation& annotation) {
      return std::ranges::count(decorations, static_cast<spv::Decoration>(annotation.kind)) != 0;
    });
  }

 private:
  // A decoration or a name. For text, `value` is the index of the instruction that gives it.
  struct Annotation {
    Id id;
    uint32_t member;
    uint32_t kind;
    uint32_t value;

    friend auto operator<=>(const Annotation&, const Annotation&) = default;
  };

  void Flatten();
  void IndexFunctions(std::span<const Instruction> code);
  void IndexAnnotations(std::span<const Instruction> instructions);
  void SortAnnotations();
  const Annotation* Find(Id id, uint32_t member, uint32_t kind) const;

  spvtools::opt::IRContext& context_;
  uint32_t version_ = 0;
  const Instruction* out_of_bounds_ = nullptr;
  std::vector<uint32_t> words_;
  std::vector<Instruction> instructions_;
  std::vector<Block> blocks_;
  std::vector<Annotation> annotations_;          // Sorted.
  std::vector<uint32_t> first_annotation_;       // By id, with one more entry for the end.
  std::vector<const Instruction*> definitions_;  // Never null; id 0 is the empty instruction.
  std::vector<uint32_t> indices_;
  std::vector<EntryPoint> entry_points_;
  std::span<const Instruction> execution_modes_;
  std::span<const Instruction> globals_;
  std::vector<Function> functions_;
};

// "%name" or "%12", for messages.
std::string Describe(const Module& module, Id id);

// "OpIAdd", "PointSize" and so on, as the specification spells them.
std::string_view NameOf(spv::Op op);
std::string_view NameOf(spv::BuiltIn builtin);
std::string_view NameOf(spv::StorageClass storage);
std::string_view NameOf(spv::ExecutionModel model);
std::string_view NameOf(spv::ExecutionMode mode);
std::string_view NameOf(spv::Decoration decoration);
std::string_view NameOf(spv::Capability capability);
std::string_view NameOf(spv::ImageFormat format);

}  // namespace load
}  // namespace spv2wgsl

#endif  // SPV2WGSL_LOAD_MODULE_H_
