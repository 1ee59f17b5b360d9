#include "spirv/rewriter.h"

#include <algorithm>
#include <utility>

#include "spirv/views.h"

namespace spv2wgsl::spirv {
namespace {

// An instruction holds 65,535 words, and a pass may make a name longer.
constexpr size_t kMaxNameBytes = 1024;

std::vector<uint32_t> Joined(Words head, Words tail) {
  std::vector<uint32_t> words(head.begin(), head.end());
  words.insert(words.end(), tail.begin(), tail.end());
  return words;
}

// Whether another instruction of the same words would mean the same.
bool IsShareable(const Module& module, const Instruction& inst) {
  if (IsArrayType(inst.op)) return !module.Has(inst.id, spv::Decoration::ArrayStride);
  return !IsOneOf(inst.op, OpTypeStruct, OpVariable) && !IsSpecConstant(inst.op) &&
         !module.Has(inst.id, spv::Decoration::BuiltIn);
}

}  // namespace

std::vector<uint32_t> WithString(Words words, std::string_view text) {
  std::vector<uint32_t> all(words.begin(), words.end());
  all.resize(words.size() + text.size() / 4 + 1);
  std::ranges::copy(text, reinterpret_cast<char*>(all.data() + words.size()));
  return all;
}

Node& Rewriter::Block::AfterPhis() const {
  Node* at = &code.front();
  while (IsOneOf(at->op, OpPhi, OpVariable)) at = &at->next();
  return *at;
}

Node& Rewriter::Block::AfterBody() const {
  return IsMerge(terminator().previous().op) ? terminator().previous() : terminator();
}

Rewriter::Rewriter(const Module& module)
    : original_(module), version_(module.version()), definitions_(module.bound()) {
  for (size_t i = 0; i < kSectionCount; ++i) {
    for (const Instruction& inst : module.section(static_cast<Section>(i))) {
      sections_[i].Append(Adopt(inst));
    }
  }
  for (const spirv::Function& source : module.functions()) {
    Function& function = functions_.emplace_back(Adopt(*source.definition));
    function.blocks.reserve(source.blocks.size());
    Code* code = &function.parameters;
    for (const Instruction& inst : source.instructions.subspan(1)) {
      if (inst.op == OpLabel) {
        code = &function.blocks.emplace_back(&blocks_.emplace_back(Adopt(inst)))->code;
      } else {
        code->Append(Adopt(inst));
      }
    }
  }
}

Rewriter::Rewriter(uint32_t version, Id first_id)
    : empty_(std::make_unique<Module>(Module::Contents{.version = version, .bound = first_id})),
      original_(*empty_),
      version_(version),
      definitions_(empty_->bound()) {}

const Instruction& Rewriter::operator[](Id id) const {
  return id < definitions_.size() && definitions_[id] != nullptr ? *definitions_[id] : original_[0];
}

Node& Rewriter::Adopt(const Instruction& inst) {
  Node& node = *arena_.New<Node>(inst);
  node.words = arena_.Copy(inst.From(0)).data();
  if (node.id != 0 && node.id < definitions_.size()) definitions_[node.id] = &node;
  return node;
}

void Rewriter::Replace(Node& inst, spv::Op op, Words operands) {
  inst.op = op;
  inst.words = arena_.Copy(std::span(operands.data(), operands.size())).data();
  inst.size = static_cast<uint32_t>(operands.size());
}

void Rewriter::SetOperand(Node& inst, uint32_t position, uint32_t word) {
  // Each node has words of its own in the arena.
  if (position < inst.size) const_cast<uint32_t*>(inst.words)[position] = word;
}

void Rewriter::ReplaceUses(Id from, Id to) {
  to = Replacement(to);
  if (to != from) replacements_[from] = to;
  requested_.insert(to);
}

Id Rewriter::Replacement(Id id) {
  Id end = id;
  while (replacements_.contains(end)) end = replacements_[end];
  while (id != end) id = std::exchange(replacements_[id], end);
  return end;
}

Id Rewriter::NewId() {
  definitions_.push_back(nullptr);
  return static_cast<Id>(definitions_.size() - 1);
}

Node& Rewriter::Make(spv::Op op, Id type, Id id, Words operands) {
  return Adopt(
      {op, type, id, static_cast<uint32_t>(operands.size()), operands.data(), cursor.origin});
}

Node& Rewriter::Copy(const Instruction& inst, Id id) {
  return Adopt({inst.op, inst.type, id, inst.size, inst.words, inst.origin});
}

Id Rewriter::Emit(spv::Op op, Id type, Words operands) {
  Node& node = Make(op, type, InfoOf(op).has_result ? NewId() : 0, operands);
  node.MoveBefore(*cursor.before);
  return node.id;
}

Id Rewriter::EmitGlsl(uint32_t number, Id type, Words operands) {
  const Id set = Shared(OpExtInstImport, 0, WithString({}, kGlslSet));
  return Emit(OpExtInst, type, Joined({set, number}, operands));
}

void Rewriter::Return(Id value) {
  if (value != 0) {
    Emit(OpReturnValue, 0, {value});
  } else {
    Emit(OpReturn, 0, {});
  }
}

Id Rewriter::MakeVariable(Code& code, spv::StorageClass storage, Id type, std::string_view name,
                          Id initializer) {
  const Id pointer = PointerType(storage, type);
  const uint32_t operands[] = {Word(storage), initializer};
  Node& variable = Make(OpVariable, pointer, NewId(), {operands, initializer != 0 ? 2U : 1U});
  code.Append(variable);
  Name(variable.id, name);
  return variable.id;
}

Id Rewriter::LocalVariable(Id type, std::string_view name, Id initializer) {
  return MakeVariable(cursor.function->variables, spv::StorageClass::Function, type, name,
                      initializer);
}

Id Rewriter::GlobalVariable(spv::StorageClass storage, Id type, std::string_view name,
                            Id initializer) {
  return MakeVariable(section(Section::kGlobals), storage, type, name, initializer);
}

Rewriter::Block& Rewriter::MakeBlock(Id label) {
  return blocks_.emplace_back(Make(OpLabel, 0, label != 0 ? label : NewId(), {}));
}

Rewriter::Block& Rewriter::BeginBlock(Id label) {
  Block& block = *cursor.function->blocks.emplace_back(&MakeBlock(label));
  AtEnd(block.code);
  return block;
}

Rewriter::Block& Rewriter::Split(Block& block) {
  Block& rest = MakeBlock();
  for (Node* at = cursor.before; at != &block.code.past_end();) {
    rest.code.Append(*std::exchange(at, &at->next()));
  }
  std::vector<Block*>& blocks = cursor.function->blocks;
  blocks.insert(std::ranges::find(blocks, &block) + 1, &rest);
  const Positions targets = IdPositions(*this, rest.terminator());
  for (Block* other : blocks) {
    const auto is_other = [&](uint32_t at) { return rest.terminator()[at] == other->id(); };
    if (other->code.front().op != OpPhi || std::ranges::none_of(targets, is_other)) continue;
    for (Node* phi = &other->code.front(); phi->op == OpPhi; phi = &phi->next()) {
      MapIds(*phi, [&](Id id) { return id == block.id() ? rest.id() : id; });
    }
  }
  AtEnd(block.code);
  return rest;
}

Rewriter::Function& Rewriter::BeginFunction(Id result_type, Id id) {
  cursor.before = nullptr;
  cursor.function =
      &functions_.emplace_back(Make(OpFunction, result_type, id != 0 ? id : NewId(), {0, 0}));
  return *cursor.function;
}

Id Rewriter::AddParameter(Function& function, Id type) {
  function.parameters.Append(Make(OpFunctionParameter, type, NewId(), {}));
  return function.parameters.back().id;
}

void Rewriter::UpdateSignature(Function& function) {
  std::vector<Id> types = {function.definition.type};
  for (const Node& parameter : function.parameters) types.push_back(parameter.type);
  SetOperand(function.definition, 1, Shared(OpTypeFunction, 0, types));
}

Rewriter::Function& Rewriter::CopyFunction(Function& function) {
  absl::flat_hash_map<Id, Id> ids;
  const auto copy_of = [&](const Node& inst) -> Node& {
    if (inst.id == 0) return Copy(inst, 0);
    const Id id = ids[inst.id] = NewId();
    const Id first = copied_from_.try_emplace(inst.id, inst.id).first->second;
    copied_from_[id] = first;
    Name(id, original_.Name(first));
    return Copy(inst, id);
  };
  Function& copy = functions_.emplace_back(copy_of(function.definition));
  Code* code = &copy.parameters;
  ForEachIn(function, [&](const Node& inst) {
    if (inst.op == OpLabel) {
      code = &copy.blocks.emplace_back(&blocks_.emplace_back(copy_of(inst)))->code;
    } else if (&inst != &function.definition) {
      code->Append(copy_of(inst));
    }
  });
  ForEachIn(copy, [&](Node& inst) {
    MapIds(inst, [&](Id id) {
      const auto found = ids.find(id);
      return found != ids.end() ? found->second : id;
    });
  });
  return copy;
}

Id Rewriter::SharedFunction(std::string_view name, Words variant, Words parameter_types,
                            const std::function<Id(const std::vector<Id>&)>& write) {
  const auto count = static_cast<uint32_t>(variant.size());
  const auto [entry, is_new] = shared_functions_.try_emplace(
      Joined(WithString({count}, name), Joined(variant, parameter_types)));
  if (!is_new) return entry->second;
  const Cursor caller = cursor;
  Function& function = BeginFunction(0);
  entry->second = function.id();
  Name(function.id(), name);
  std::vector<Id> parameters;
  for (const Id type : parameter_types) parameters.push_back(AddParameter(function, type));
  BeginBlock();
  const Id result = write(parameters);
  Return(result);
  function.definition.type = result != 0 ? (*this)[result].type : VoidType();
  UpdateSignature(function);
  cursor = caller;
  return function.id();
}

Id Rewriter::Declare(spv::Op op, Id type, Words operands) {
  Node& node = Make(op, type, InfoOf(op).has_result ? NewId() : 0, operands);
  section(SectionOf(op)).Append(node);
  return node.id;
}

void Rewriter::IndexShared() {
  using enum Section;
  for (const Section which : {kCapabilities, kExtensions, kImports, kGlobals}) {
    for (Node& inst : section(which)) {
      if (inst.id >= original_.bound() || !IsShareable(original_, inst)) continue;
      shared_.try_emplace(Joined({Word(inst.op), inst.type}, inst.From(0)), &inst);
    }
  }
}

Id Rewriter::Shared(spv::Op op, Id type, Words operands) {
  if (!std::exchange(has_shared_, true)) IndexShared();
  Node*& node = shared_[Joined({Word(op), type}, operands)];
  // The pass may have removed or changed one of the original's since.
  if (node == nullptr || !node->IsInList() || node->op != op || node->type != type ||
      !std::ranges::equal(node->From(0), operands)) {
    Declare(op, type, operands);
    node = &section(SectionOf(op)).back();
  }
  if (node->id < original_.bound()) requested_.insert(node->id);
  return node->id;
}

Id Rewriter::IntType(uint32_t bits, bool is_signed) {
  return Shared(OpTypeInt, 0, {bits, is_signed ? 1U : 0U});
}

Id Rewriter::VectorType(Id scalar, uint32_t count) {
  return count == 1 ? scalar : Shared(OpTypeVector, 0, {scalar, count});
}

Id Rewriter::PointerType(spv::StorageClass storage, Id pointee) {
  return Shared(OpTypePointer, 0, {Word(storage), pointee});
}

Id Rewriter::Bool(bool value) {
  return Shared(value ? OpConstantTrue : OpConstantFalse, BoolType(), {});
}

Id Rewriter::Constant(Id type, uint64_t bits) {
  const Instruction& declared = (*this)[type];
  if (declared.op == OpTypeVector) {
    const auto vector = As<TypeVector>(declared);
    const std::vector<Id> parts(vector.count, Constant(vector.component, bits));
    return Shared(OpConstantComposite, type, parts);
  }
  if (declared.op == OpTypeBool) return Bool(bits != 0);
  const auto number = As<TypeNumber>(declared);
  if (number.width > 0 && number.width < 32) {
    // A narrow literal fills its word with its sign, or with zeros.
    const uint64_t high = UINT64_MAX << number.width;
    const bool negative = number.is_signed && (bits >> (number.width - 1) & 1) != 0;
    bits = negative ? bits | high : bits & ~high;
  }
  const uint32_t words[] = {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
  return Shared(OpConstant, type, {words, number.width > 32 ? 2U : 1U});
}

void Rewriter::Name(Id id, std::string_view name) {
  if (!name.empty()) Declare(OpName, 0, WithString({id}, name.substr(0, kMaxNameBytes)));
}

void Rewriter::MemberName(Id type, uint32_t member, std::string_view name) {
  if (name.empty()) return;
  Declare(OpMemberName, 0, WithString({type, member}, name.substr(0, kMaxNameBytes)));
}

void Rewriter::Decorate(Id id, spv::Decoration decoration, Words operands, uint32_t member) {
  if (member == Module::kNoMember) {
    Declare(OpDecorate, 0, Joined({id, Word(decoration)}, operands));
  } else {
    Declare(OpMemberDecorate, 0, Joined({id, member, Word(decoration)}, operands));
  }
}

void Rewriter::DecorateWithString(Id id, spv::Decoration decoration, std::string_view text,
                                  uint32_t member) {
  if (member == Module::kNoMember) {
    Declare(OpDecorateString, 0, WithString({id, Word(decoration)}, text));
  } else {
    Declare(OpMemberDecorateString, 0, WithString({id, member, Word(decoration)}, text));
  }
}

void Rewriter::Undecorate(Id id, spv::Decoration decoration, uint32_t member) {
  if (!std::exchange(has_decorations_, true)) {
    for (Node& inst : section(Section::kDecorations)) {
      if (IsOneOf(inst.op, OpDecorate, OpDecorateId, OpDecorateString)) {
        decorations_[{inst[0], Module::kNoMember, inst[1]}].push_back(&inst);
      } else if (IsOneOf(inst.op, OpMemberDecorate, OpMemberDecorateString)) {
        decorations_[{inst[0], inst[1], inst[2]}].push_back(&inst);
      }
    }
  }
  for (Node* inst : decorations_[{id, member, Word(decoration)}]) inst->Remove();
}

void Rewriter::Require(std::string_view extension) {
  Shared(OpExtension, 0, WithString({}, extension));
}

void Rewriter::RequireVersion(uint32_t version) { version_ = std::max(version_, version); }

}  // namespace spv2wgsl::spirv
