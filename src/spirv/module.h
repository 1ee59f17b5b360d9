// A module, read-only, as dense tables indexed by id. A pass makes a new one with a `Rewriter`.
//
// opt's def-use, type, constant and decoration managers cost more than a whole translation, so
// everything after loading reads these tables instead. Every accessor is total: an id or an operand
// that does not exist reads as an empty instruction or as 0.
#ifndef SPV2WGSL_SPIRV_MODULE_H_
#define SPV2WGSL_SPIRV_MODULE_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spirv/instruction.h"

namespace spv2wgsl::spirv {

// What precedes the functions, in the order of the specification's "Logical Layout of a Module".
enum class Section : uint8_t {
  kCapabilities,
  kExtensions,
  kImports,
  kMemoryModel,
  kEntryPoints,
  kExecutionModes,
  kSources,  // OpString, and OpSource without its file and text.
  kNames,
  kDecorations,
  kGlobals,  // Types, constants, OpUndef and variables.
};
inline constexpr size_t kSectionCount = static_cast<size_t>(Section::kGlobals) + 1;

// For an instruction outside a function.
Section SectionOf(spv::Op op);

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
  // All of it: the definition, the parameters, and the blocks with their labels.
  std::span<const Instruction> instructions;
};

struct EntryPoint {
  const Instruction* definition = nullptr;  // The OpEntryPoint.
  spv::ExecutionModel model = spv::ExecutionModel::Max;
  Id function = 0;
  std::string_view name;
  std::span<const Id> interface;
};

// It holds no OpNop, OpFunctionEnd or OpLine, and nothing of non-semantic or debug instruction
// sets.
class Module {
 public:
  static constexpr uint32_t kNoMember = UINT32_MAX;
  static constexpr uint32_t kNoIndex = UINT32_MAX;

  // The instructions in their order, and their words end to end. `Instruction::words` is not read.
  struct Contents {
    void Add(const Instruction& inst) {
      instructions.push_back(inst);
      words.insert(words.end(), inst.words, inst.words + inst.size);
    }

    uint32_t version = 0;
    Id bound = 0;
    std::vector<Instruction> instructions;
    std::vector<uint32_t> words;
  };

  explicit Module(Contents contents);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  Id bound() const { return static_cast<Id>(definitions_.size()); }
  uint32_t version() const { return version_; }
  // The first instruction whose result is not below the bound, or null.
  const Instruction* out_of_bounds() const { return out_of_bounds_; }

  // The instruction whose result is `id`.
  const Instruction& operator[](Id id) const { return *definitions_[id < bound() ? id : 0]; }
  const Instruction& TypeOf(Id value) const { return (*this)[(*this)[value].type]; }

  // The position of a function in `functions()`, or of a label in its function's `blocks`.
  uint32_t IndexOf(Id id) const { return id < bound() ? indices_[id] : kNoIndex; }

  std::span<const Instruction> instructions() const { return instructions_; }
  std::span<const Instruction> section(Section which) const {
    return sections_[static_cast<size_t>(which)];
  }
  std::span<const EntryPoint> entry_points() const { return entry_points_; }
  std::span<const Instruction> execution_modes() const { return section(Section::kExecutionModes); }
  std::span<const Instruction> globals() const { return section(Section::kGlobals); }
  std::span<const Function> functions() const { return functions_; }

  // Empty if there is none.
  std::string_view Name(Id id) const;
  std::string_view MemberName(Id type, uint32_t member) const;
  std::string_view Semantic(Id id, uint32_t member = kNoMember) const;  // UserSemantic

  // The first operand of a decoration, or 0 if it has none; nothing if it is absent. Decoration
  // groups are expanded. The cost does not grow with the number of members.
  std::optional<uint32_t> Decoration(Id id, spv::Decoration decoration,
                                     uint32_t member = kNoMember) const {
    const Annotation* found = Find(id, member, Word(decoration));
    return found != nullptr ? std::optional(found->value) : std::nullopt;
  }
  bool Has(Id id, spv::Decoration decoration, uint32_t member = kNoMember) const {
    return Decoration(id, decoration, member).has_value();
  }
  // Whether anything has one of these decorations. It reads them all.
  bool HasAny(std::initializer_list<spv::Decoration> decorations) const;

 private:
  // A decoration or a name. For text, `value` is the index of the instruction that gives it.
  struct Annotation {
    Id id;
    uint32_t member;
    uint32_t kind;
    uint32_t value;

    friend auto operator<=>(const Annotation&, const Annotation&) = default;
  };

  void IndexFunctions(std::span<const Instruction> code);
  void IndexAnnotations();
  void SortAnnotations();
  static uint64_t BitOf(uint32_t kind) { return uint64_t{1} << kind % 64; }
  // Most questions are about a decoration that is absent.
  const Annotation* Find(Id id, uint32_t member, uint32_t kind) const {
    return id < kinds_.size() && (kinds_[id] & BitOf(kind)) != 0 ? Search(id, member, kind)
                                                                 : nullptr;
  }
  const Annotation* Search(Id id, uint32_t member, uint32_t kind) const;

  uint32_t version_ = 0;
  const Instruction* out_of_bounds_ = nullptr;
  std::vector<uint32_t> words_;
  std::vector<Instruction> instructions_;
  std::vector<Block> blocks_;
  std::vector<Annotation> annotations_;          // Sorted.
  std::vector<uint32_t> first_annotation_;       // By id, with one more entry for the end.
  std::vector<uint64_t> kinds_;                  // By id: `BitOf` each of its annotations.
  std::vector<const Instruction*> definitions_;  // Never null; id 0 is the empty instruction.
  std::vector<uint32_t> indices_;
  std::vector<EntryPoint> entry_points_;
  std::array<std::span<const Instruction>, kSectionCount> sections_;
  std::vector<Function> functions_;
};

// "%name" or "%12", for messages.
std::string Describe(const Module& module, Id id);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_MODULE_H_
