#include "legalize/kernel/builder.h"

#include <utility>

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// OpCopyLogical, and OpSelect of composites, came with SPIR-V 1.4.
constexpr uint32_t kVersion = 0x10400;

Ids WithString(Ids words, std::string_view text) {
  const size_t start = words.size();
  words.resize(start + text.size() / 4 + 1);
  for (size_t i = 0; i < text.size(); ++i) {
    words[start + i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << (i % 4 * 8);
  }
  return words;
}

template <typename Enum>
uint32_t Word(Enum value) {
  return static_cast<uint32_t>(value);
}

Ids WithAccess(Ids operands, bool is_volatile) {
  if (is_volatile) operands.push_back(Word(spv::MemoryAccessMask::Volatile));
  return operands;
}

uint64_t Mask(uint32_t bits) { return bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1; }

std::optional<uint64_t> Fold(spv::Op op, uint64_t left, uint64_t right) {
  if (op == OpIAdd) return left + right;
  if (op == OpISub) return left - right;
  if (op == OpIMul) return left * right;
  if (op == OpBitwiseAnd) return left & right;
  if (op == OpShiftLeftLogical && right < 32) return left << right;
  if (op == OpShiftRightLogical && right < 32) return left >> right;
  return std::nullopt;
}

}  // namespace

Builder::Builder(const Origin& at, Id first_id)
    : at_(at), nodes_(first_id), capabilities_{spv::Capability::Shader} {
  glsl_ = Add(OpExtInstImport, 0, WithString({}, "GLSL.std.450"), true);
}

Id Builder::Add(spv::Op op, Id type, const Ids& operands, bool has_result) {
  const Id id = static_cast<Id>(nodes_.size());
  nodes_.push_back({op, type, has_result ? id : 0, operands, at_});
  return id;
}

Id Builder::Vector(Id scalar, uint32_t lanes) {
  return lanes == 1 ? scalar : Shared(OpTypeVector, 0, {scalar, lanes});
}

Id Builder::Array(Id element, uint32_t length) {
  return Shared(OpTypeArray, 0, {element, U32(length)});
}

Id Builder::Pointer(spv::StorageClass storage, Id pointee) {
  return Shared(OpTypePointer, 0, {Word(storage), pointee});
}

Id Builder::Scalar(Id type) const {
  return (*this)[type].op == OpTypeVector ? (*this)[type][0] : type;
}

uint32_t Builder::Lanes(Id type) const {
  return (*this)[type].op == OpTypeVector ? (*this)[type][1] : 1;
}

Id Builder::Part(Id type, uint32_t index) const {
  return (*this)[type][(*this)[type].op == OpTypeStruct ? index : 0];
}

Id Builder::Shared(spv::Op op, Id type, const Ids& operands) {
  Id& id = shared_[{op, type, operands}];
  if (id == 0) id = Unique(op, type, operands);
  return id;
}

Id Builder::Unique(spv::Op op, Id type, const Ids& operands) {
  return globals_.emplace_back(Add(op, type, operands, true));
}

Id Builder::Constant(Id type, uint64_t bits) {
  const Id scalar = Scalar(type);
  bits &= IsBool(type) ? 1 : Mask(Bits(type));
  Ids words = {static_cast<uint32_t>(bits)};
  if (Bits(type) == 64) words.push_back(static_cast<uint32_t>(bits >> 32));
  const Id lane = IsBool(type) ? Shared(bits != 0 ? OpConstantTrue : OpConstantFalse, scalar, {})
                               : Shared(OpConstant, scalar, words);
  return scalar == type ? lane : Shared(OpConstantComposite, type, Ids(Lanes(type), lane));
}

Id Builder::Null(Id type) {
  return Bits(type) != 0 && (*this)[type].op != OpTypeArray && (*this)[type].op != OpTypeStruct
             ? Constant(type, 0)
             : Shared(OpConstantNull, type, {});
}

std::optional<uint64_t> Builder::ValueOf(Id scalar) const {
  const Node& node = (*this)[scalar];
  if (node.op != OpConstant) return std::nullopt;
  return node[0] | uint64_t{node[1]} << 32;
}

Id Builder::Variable(spv::StorageClass storage, Id type, std::string_view name, Id initializer) {
  Ids operands = {Word(storage)};
  if (initializer != 0) operands.push_back(initializer);
  const Id id = Add(OpVariable, Pointer(storage, type), operands, true);
  (storage == spv::StorageClass::Function ? open_.back().variables : globals_).push_back(id);
  Name(id, name);
  return id;
}

Id Builder::Override(std::string_view name, uint32_t spec_id, uint32_t value) {
  const Id id = Unique(OpSpecConstant, Int(32), {value});
  Name(id, name);
  Decorate(id, spv::Decoration::SpecId, {spec_id});
  return id;
}

void Builder::Name(Id id, std::string_view name) {
  if (!name.empty()) names_.push_back(Add(OpName, 0, WithString({id}, name), false));
}

void Builder::MemberName(Id type, uint32_t member, std::string_view name) {
  if (name.empty()) return;
  names_.push_back(Add(OpMemberName, 0, WithString({type, member}, name), false));
}

void Builder::Decorate(Id id, spv::Decoration decoration, const Ids& operands) {
  Ids words = {id, Word(decoration)};
  for (const uint32_t operand : operands) words.push_back(operand);
  decorations_.push_back(Add(OpDecorate, 0, words, false));
}

void Builder::MemberOffset(Id type, uint32_t member, uint32_t offset) {
  decorations_.push_back(
      Add(OpMemberDecorate, 0, {type, member, Word(spv::Decoration::Offset), offset}, false));
}

void Builder::Describe(Id id, std::string_view text) {
  decorations_.push_back(
      Add(OpDecorateString, 0, WithString({id, Word(spv::Decoration::UserSemantic)}, text), false));
}

void Builder::DescribeMember(Id type, uint32_t member, std::string_view text) {
  decorations_.push_back(Add(OpMemberDecorateString, 0,
                             WithString({type, member, Word(spv::Decoration::UserSemantic)}, text),
                             false));
}

void Builder::Bind(Id variable, uint32_t binding) {
  Decorate(variable, spv::Decoration::DescriptorSet, {0});
  Decorate(variable, spv::Decoration::Binding, {binding});
}

void Builder::EntryPoint(Id function, std::string_view name, const Ids& workgroup_size) {
  entry_points_.push_back(Add(
      OpEntryPoint, 0, WithString({Word(spv::ExecutionModel::GLCompute), function}, name), false));
  if (workgroup_size.empty()) return;
  // A WorkgroupSize built-in would also overrule the kernels that require a size.
  const bool fixed = ValueOf(workgroup_size[0]).has_value();
  Ids words = {function,
               Word(fixed ? spv::ExecutionMode::LocalSize : spv::ExecutionMode::LocalSizeId)};
  for (const Id size : workgroup_size) words.push_back(fixed ? (*this)[size][0] : size);
  modes_.push_back(Add(fixed ? OpExecutionMode : OpExecutionModeId, 0, words, false));
}

void Builder::FastMathDefault(uint32_t flags) {
  std::set<Id> functions;
  for (const Id entry_point : entry_points_) functions.insert((*this)[entry_point][1]);
  for (const uint32_t bits : {16, 32}) {
    if (!shared_.contains({OpTypeFloat, 0, {bits}})) continue;
    Require(spv::Capability::FloatControls2);
    for (const Id function : functions) {
      modes_.push_back(Add(
          OpExecutionModeId, 0,
          {function, Word(spv::ExecutionMode::FPFastMathDefault), Float(bits), U32(flags)}, false));
    }
  }
}

Id Builder::Reserve() { return Add(OpLabel, 0, {}, true); }

void Builder::BeginFunction(Id first_label) { open_.emplace_back().first_label = first_label; }

Id Builder::Parameter(Id type) {
  return open_.back().parameters.emplace_back(Add(OpFunctionParameter, type, {}, true));
}

void Builder::Label(Id label) { open_.back().body.push_back(label); }

void Builder::EndFunction(Id id, Id result_type) {
  const OpenFunction function = std::move(open_.back());
  open_.pop_back();
  Ids signature = {result_type};
  for (const Id parameter : function.parameters) signature.push_back(TypeOf(parameter));
  nodes_[id] = {OpFunction, result_type, id, {0, Shared(OpTypeFunction, 0, signature)}, at_};
  for (const Ids& part :
       {Ids{id}, function.parameters, Ids{function.first_label}, function.variables, function.body,
        Ids{Add(OpFunctionEnd, 0, {}, false)}}) {
    functions_.insert(functions_.end(), part.begin(), part.end());
  }
}

Id Builder::Emit(spv::Op op, Id type, const Ids& operands) {
  return open_.back().body.emplace_back(Add(op, type, operands, type != 0));
}

Id Builder::Glsl(GLSLstd450 op, Id type, const Ids& operands) {
  Ids words = {glsl_, Word(op)};
  for (const Id operand : operands) words.push_back(operand);
  return Emit(OpExtInst, type, words);
}

Id Builder::OpenCl(uint32_t op, Id type, const Ids& operands) {
  if (opencl_ == 0) opencl_ = Add(OpExtInstImport, 0, WithString({}, "OpenCL.std"), true);
  Ids words = {opencl_, op};
  for (const Id operand : operands) words.push_back(operand);
  return Emit(OpExtInst, type, words);
}

Id Builder::Load(Id pointer, bool is_volatile) {
  return Emit(OpLoad, (*this)[TypeOf(pointer)][1], WithAccess({pointer}, is_volatile));
}

void Builder::Store(Id pointer, Id value, bool is_volatile) {
  Emit(OpStore, 0, WithAccess({pointer, value}, is_volatile));
}

Id Builder::Chain(Id variable, const Ids& path) {
  if (path.empty()) return variable;
  const Node& pointer = (*this)[TypeOf(variable)];
  Id type = pointer[1];
  Ids operands = {variable};
  for (const Id index : path) {
    type = Part(type, (*this)[index][0]);
    operands.push_back(index);
  }
  return Emit(OpAccessChain, Pointer(static_cast<spv::StorageClass>(pointer[0]), type), operands);
}

Id Builder::Binary(spv::Op op, Id left, Id right) {
  const Id type = TypeOf(left);
  const std::optional<uint64_t> a = ValueOf(left);
  const std::optional<uint64_t> b = ValueOf(right);
  if (a && b) {
    if (const auto folded = Fold(op, *a, *b)) return Constant(type, *folded);
  }
  if (op == OpIAdd && a == 0) return right;
  if (op == OpIMul && a == 1) return right;
  if (op == OpIMul && b == 1) return left;
  if (op == OpBitwiseAnd && b == Mask(Bits(type))) return left;
  if (b == 0 && (op == OpIAdd || op == OpShiftLeftLogical || op == OpShiftRightLogical))
    return left;
  return Emit(op, type, {left, right});
}

Id Builder::WithConstant(spv::Op op, Id left, uint32_t right) {
  const Id type = TypeOf(left);
  const bool shift = op == OpShiftLeftLogical || op == OpShiftRightLogical;
  return Binary(op, left, Constant(shift ? Like(type, Int(32)) : type, right));
}

Id Builder::Compare(spv::Op op, Id left, Id right) {
  return Emit(op, Like(TypeOf(left), Bool()), {left, right});
}

Id Builder::Select(Id condition, Id if_true, Id if_false) {
  return Emit(OpSelect, TypeOf(if_true), {condition, if_true, if_false});
}

Id Builder::Extract(Id composite, uint32_t index) {
  const Node& node = (*this)[composite];
  const Id type = Part(node.type, index);
  if (node.op == OpConstantNull) return Null(type);
  if (node.op == OpCompositeConstruct || node.op == OpConstantComposite) return node[index];
  return Emit(OpCompositeExtract, type, {composite, index});
}

Id Builder::Construct(Id type, const Ids& parts) {
  if (parts.size() == 1 && TypeOf(parts[0]) == type) return parts[0];
  return Emit(OpCompositeConstruct, type, parts);
}

Id Builder::Splat(Id value, uint32_t lanes) {
  if (Lanes(TypeOf(value)) == lanes) return value;
  return Construct(Vector(TypeOf(value), lanes), Ids(lanes, value));
}

Id Builder::Bitcast(Id type, Id value) {
  return TypeOf(value) == type ? value : Emit(OpBitcast, type, {value});
}

Id Builder::Resize(Id value, uint32_t bits, bool is_signed) {
  const Id from = TypeOf(value);
  if (Bits(from) == bits) return value;
  if (IsFloat(from)) return Emit(OpFConvert, Like(from, Float(bits)), {value});
  if (const auto known = ValueOf(value)) {
    const bool negative = is_signed && *known > Mask(Bits(from)) / 2;
    return Constant(Int(bits), negative ? *known | ~Mask(Bits(from)) : *known);
  }
  return Emit(is_signed && bits > Bits(from) ? OpSConvert : OpUConvert, Like(from, Int(bits)),
              {value});
}

Id Builder::Call(std::string_view name, const Ids& variant, const Ids& arguments,
                 const std::function<Id(const Ids&)>& body) {
  Ids types;
  for (const Id argument : arguments) types.push_back(TypeOf(argument));
  Id& function = helpers_[{std::string(name), variant, types}];
  if (function == 0) {
    function = Reserve();
    Name(function, name);
    BeginFunction(Reserve());
    Ids parameters;
    for (const Id type : types) parameters.push_back(Parameter(type));
    const Id result = body(parameters);
    Emit(result != 0 ? OpReturnValue : OpReturn, 0, result != 0 ? Ids{result} : Ids{});
    EndFunction(function, result != 0 ? TypeOf(result) : Void());
  }
  Ids operands = {function};
  for (const Id argument : arguments) operands.push_back(argument);
  return Emit(OpFunctionCall, TypeOf(function), operands);
}

void Builder::Loop(Id first, Id end, Id step, const std::function<void(Id)>& body) {
  const Id counter = Variable(spv::StorageClass::Function, TypeOf(first), "i");
  const Id header = Reserve();
  const Id inside = Reserve();
  const Id after = Reserve();
  Store(counter, first);
  Emit(OpBranch, 0, {header});
  Label(header);
  Emit(OpBranchConditional, 0, {Compare(OpULessThan, Load(counter), end), inside, after});
  Label(inside);
  body(Load(counter));
  Store(counter, Binary(OpIAdd, Load(counter), step));
  Emit(OpBranch, 0, {header});
  Label(after);
}

spirv::Module::Contents Builder::Finish() const {
  spirv::Module::Contents contents{.version = kVersion, .bound = static_cast<Id>(nodes_.size())};
  const auto write = [&](const Node& node) {
    if (node.op == OpFunctionEnd) return;
    contents.Add({node.op, node.type, node.id, static_cast<uint32_t>(node.operands.size()),
                  node.operands.data(), node.origin});
  };

  using enum spv::Capability;
  std::set<spv::Capability> capabilities = capabilities_;
  for (const auto& [op, operands, capability] :
       {std::tuple(OpTypeInt, Ids{8, 0}, Int8), std::tuple(OpTypeInt, Ids{16, 0}, Int16),
        std::tuple(OpTypeInt, Ids{64, 0}, Int64), std::tuple(OpTypeFloat, Ids{16}, Float16)}) {
    if (shared_.contains({op, 0, operands})) capabilities.insert(capability);
  }
  for (const spv::Capability capability : capabilities) {
    write({OpCapability, 0, 0, {Word(capability)}});
  }
  if (capabilities.contains(UniformAndStorageBuffer8BitAccess)) {
    write({OpExtension, 0, 0, WithString({}, "SPV_KHR_8bit_storage")});
  }
  if (capabilities.contains(FloatControls2)) {
    write({OpExtension, 0, 0, WithString({}, "SPV_KHR_float_controls2")});
  }
  write(nodes_[glsl_]);
  if (opencl_ != 0) write(nodes_[opencl_]);
  write({OpMemoryModel,
         0,
         0,
         {Word(spv::AddressingModel::Logical), Word(spv::MemoryModel::GLSL450)}});
  for (const Ids* section :
       {&entry_points_, &modes_, &names_, &decorations_, &globals_, &functions_}) {
    for (const Id id : *section) write(nodes_[id]);
  }
  return contents;
}

}  // namespace spv2wgsl::legalize::kernel
