#include "interface/type_table.h"

#include <algorithm>
#include <numeric>

#include "absl/container/inlined_vector.h"

namespace spv2wgsl::interface {
namespace {

using spv::Op;
using target::TypeKind;

// The alignment that is left `offset` bytes on from an address of alignment `align`.
uint32_t AlignAfter(uint32_t align, uint32_t offset) {
  return align == 0 ? 0 : std::gcd(align, offset);
}

// Slang stores a matrix as a structure around an array of vectors. This is the matrix with the same
// bytes, or null.
const target::Type* WrappedMatrix(TypeTable& table, const spirv::Module& module,
                                  target::Types& types, const spirv::Instruction& type,
                                  uint32_t align) {
  if (type.size != 1 || module[type[0]].op != Op::OpTypeArray ||
      !module.Name(type.id).starts_with("_MatrixStorage_") ||
      module.Decoration(type.id, spv::Decoration::Offset, 0) != 0U) {
    return nullptr;
  }
  const target::Type* column = table.Of(ElementOf(module[type[0]]));
  const uint32_t count = table.PartCount(type[0]);
  const bool fits = column->Is(TypeKind::kVector) && column->IsFloat() && count >= 2 &&
                    count <= 4 && column->align <= align &&
                    module.Decoration(type[0], spv::Decoration::ArrayStride) == column->Stride();
  return fits ? types.Matrix(column, count) : nullptr;
}

}  // namespace

MatrixLayout MatrixLayoutOf(const spirv::Module& module, Id type, uint32_t member) {
  if (module[InnermostElement(module, module[type][member])].op != Op::OpTypeMatrix) return {};
  return {module.Decoration(type, spv::Decoration::MatrixStride, member).value_or(0),
          module.Has(type, spv::Decoration::RowMajor, member)};
}

TypeTable::TypeTable(Environment& env, const Usage& usage, const Specialization& specialization)
    : env_(env),
      module_(env.module),
      usage_(usage),
      specialization_(specialization),
      types_(env.types),
      values_(std::max<Id>(module_.bound(), 1)) {}

void TypeTable::RefuseLength(Id length, uint64_t value) {
  std::string values;
  std::string flags;
  for (const Id source : specialization_.SourcesOf(length)) {
    const std::string_view name = module_.Name(source);
    const std::string key = name.empty() ? Cat(*module_.Decoration(source, spv::Decoration::SpecId))
                                         : std::string(name);
    values += Cat(values.empty() ? ", with " : " and ", name.empty() ? "SpecId " : "", key, " = ",
                  specialization_.Evaluate(source).value_or(0));
    flags += Cat(" --constant ", key, "=N");
  }
  const std::string hint =
      flags.empty() ? "" : Cat("give the values that the pipeline will use:", flags);
  if (value == 0) return env_.Error("zero-length", Cat("an array has no elements", values), hint);
  env_.Error("limit",
             Cat("an array length of ", value, " is above the limit array_length (",
                 env_.options.limits.array_length, ")", values),
             hint);
}

uint32_t TypeTable::PartCount(Id type) {
  const spirv::Instruction& inst = module_[type];
  if (inst.op == Op::OpTypeStruct) return inst.size;
  if (inst.op == Op::OpTypeVector || inst.op == Op::OpTypeMatrix)
    return std::clamp(As<spirv::TypeVector>(inst).count, 2U, 4U);
  if (inst.op != Op::OpTypeArray) return 0;
  const Id length_id = As<spirv::TypeArray>(inst).length;
  const auto length = specialization_.Evaluate(length_id);
  if (!length) {
    env_.Unsupported("an array length computed from vector specialization constants",
                     "compute it from scalars");
  } else if (*length == 0 || *length > env_.options.limits.array_length) {
    RefuseLength(length_id, *length);
  } else {
    return static_cast<uint32_t>(*length);
  }
  return 1;
}

uint64_t TypeTable::ExplicitSize(Id type, MatrixLayout matrix) {
  const spirv::Instruction& inst = module_[type];
  if (IsArray(inst)) {
    return uint64_t{std::max(PartCount(type), 1U)} *
           module_.Decoration(type, spv::Decoration::ArrayStride).value_or(0);
  }
  const Numeric numeric = NumericOf(module_, type);
  if (inst.op == Op::OpTypeMatrix)
    return uint64_t{matrix.stride} * (matrix.row_major ? numeric.count : PartCount(type));
  if (inst.op != Op::OpTypeStruct) return uint64_t{numeric.count} * numeric.bits / 8;
  if (const auto found = struct_sizes_.find(type); found != struct_sizes_.end())
    return found->second;
  uint64_t size = 0;
  for (uint32_t i = 0; i < inst.size; ++i) {
    size = std::max(size, module_.Decoration(type, spv::Decoration::Offset, i).value_or(0) +
                              ExplicitSize(inst[i], MatrixLayoutOf(module_, type, i)));
  }
  return struct_sizes_[type] = size;
}

const target::Type* TypeTable::MakeScalarOrVector(Id type) {
  const Numeric numeric = NumericOf(module_, type);
  if (module_[type].op == Op::OpTypeVector &&
      As<spirv::TypeVector>(module_[type]).count != numeric.count) {
    env_.Unsupported("a vector of more than four components", "use an array");
  }
  if (numeric.IsWide()) {
    const target::Type* words = types_.Vector(TypeKind::kU32, 2);
    return numeric.count == 1 ? words : types_.Array(words, numeric.count);
  }
  TypeKind scalar = TypeKind::kBool;
  if (numeric.IsInteger()) scalar = numeric.is_signed ? TypeKind::kI32 : TypeKind::kU32;
  if (numeric.IsFloat()) {
    scalar = numeric.bits == 16 ? TypeKind::kF16 : TypeKind::kF32;
    if (numeric.bits == 16) env_.Require(target::kF16);
    const spirv::Instruction& component =
        module_[type].op == Op::OpTypeVector ? module_[ElementOf(module_[type])] : module_[type];
    if (numeric.bits == 64) {
      env_.Unsupported("the 64-bit floating-point type (Float64)", "use 32-bit floats");
    } else if (component.size > 1 || numeric.bits == 8) {
      env_.Unsupported("a floating-point encoding other than IEEE 754", "use 16 or 32-bit floats");
    }
  }
  return types_.Vector(scalar, numeric.count);
}

const target::Type* TypeTable::MakeStruct(const spirv::Instruction& type) {
  // The structure of a buffer serves for values too, if its members are plain.
  if (module_.Has(type.id, spv::Decoration::Offset, 0)) {
    const Layout* layout = BufferLayout(type.id, 0);
    if (layout != nullptr && layout->kind == Layout::Kind::kPlain) return layout->stored;
  }
  absl::InlinedVector<target::Member, 8> members;
  for (uint32_t i = 0; i < type.size; ++i)
    members.push_back({module_.MemberName(type.id, i), Of(type[i])});
  if (members.empty()) members.push_back({"unused", types_.U32()});
  return types_.Struct(module_.Name(type.id), members);
}

const target::Type* TypeTable::Make(Id type) {
  const spirv::Instruction& inst = module_[type];
  const target::Type* result = types_.U32();
  if (spirv::IsScalarOrVectorType(inst.op)) {
    result = MakeScalarOrVector(type);
  } else if (inst.op == Op::OpTypeMatrix) {
    result = types_.Matrix(Of(ElementOf(inst)), PartCount(type));
  } else if (IsArray(inst)) {
    result = types_.Array(Of(ElementOf(inst)), PartCount(type));
  } else if (inst.op == Op::OpTypeStruct) {
    result = MakeStruct(inst);
  } else if (inst.op == Op::OpTypePointer &&
             As<spirv::TypePointer>(inst).storage == spv::StorageClass::PhysicalStorageBuffer) {
    env_.Unsupported("a buffer device address (PhysicalStorageBufferAddresses)",
                     "bind the buffer, and pass an index into it");
  } else if (IsOpaque(module_, type)) {
    env_.Unsupported("a pointer or handle that is null, stored or returned (VariablePointers)",
                     "choose an index instead, or run spirv-opt --legalize-hlsl");
  } else if (inst.id == 0) {
    env_.Invalid("a value has no type");
  } else {
    env_.Unsupported(Cat("the type ", spirv::NameOf(inst.op)), "compile the shader without it");
  }
  return values_[inst.id] = result;
}

const Layout* TypeTable::Plain(const target::Type* type) {
  return env_.arena.New<Layout>(Layout::Kind::kPlain, type);
}

const Layout* TypeTable::Sequence(const Layout* element, uint32_t count, uint32_t stride) {
  if (element == nullptr) return nullptr;
  const target::Type* stored = element->stored;
  const bool padded = stride != 0 && stride != stored->Stride();
  if (padded) {
    if (stride < stored->size || stride % stored->align != 0) return nullptr;
    const target::Type*& wrapper = padded_[{stored, stride}];
    if (wrapper == nullptr) {
      const target::Member member = {"value", stored, stride};
      wrapper = types_.Struct(env_.arena.Copy(Cat("Padded_", stored->name)), {&member, 1});
    }
    stored = wrapper;
  }
  return env_.arena.New<Layout>(Layout::Kind::kSequence, types_.Array(stored, count), element,
                                padded);
}

const Layout* TypeTable::LayScalarOrVector(const target::Type* type, uint32_t align, Uses uses) {
  const bool atomic =
      (uses & kAtomic) != 0 && type->Scalar()->size == 4 && (type->IsInteger() || type->IsFloat());
  const bool split = (uses & kSplit) != 0 && type->Is(TypeKind::kVector);
  if (!atomic && !split && (align == 0 || type->align <= align)) return Plain(type);
  if (type->Is(TypeKind::kVector))
    return Sequence(LayScalarOrVector(type->element, align, uses), type->count, 0);
  if (!atomic) return nullptr;
  // A float is kept as its bits, and updated by compare-exchange.
  return env_.arena.New<Layout>(Layout::Kind::kAtomic,
                                types_.Atomic(type->IsFloat() ? types_.U32() : type));
}

const Layout* TypeTable::LayMatrix(const Request& request) {
  const target::Type* value = Of(request.type);
  const auto [stride, row_major] = request.matrix;
  const target::Type* column = value->Part(0);
  const target::Type* vector =
      row_major ? types_.Vector(column->Scalar()->kind, value->count) : column;
  const uint32_t count = row_major ? column->count : value->count;
  const Uses uses =
      request.uses &
      (usage_.Has(request.variable, kCoherent | kVolatile) ? kAtomic | kSplit : Uses{kSplit});
  const bool natural =
      uses == 0 &&
      (request.align == 0 || (stride == vector->Stride() && vector->align <= request.align));
  if (natural && !row_major) return Plain(value);
  const Layout* sequence =
      Sequence(LayScalarOrVector(vector, AlignAfter(request.align, stride), uses), count, stride);
  if (sequence == nullptr) return nullptr;
  Layout layout = *sequence;
  layout.transposed = row_major;
  if (natural) layout.stored = types_.Matrix(vector, count);
  return env_.arena.New<Layout>(layout);
}

const Layout* TypeTable::LayStruct(const Request& request) {
  const spirv::Instruction& type = module_[request.type];
  if (type.size == 0) return nullptr;
  if (const target::Type* matrix = request.align != 0 && request.uses == 0
                                       ? WrappedMatrix(*this, module_, types_, type, request.align)
                                       : nullptr) {
    Arena& arena = env_.arena;
    const Layout::Field field = {
        Layout::Field::kWhole,
        arena.New<Layout>(Layout::Kind::kSequence, matrix, Plain(matrix->element))};
    return arena.New<Layout>(Layout::Kind::kStruct, matrix, nullptr, false, false,
                             arena.Copy<Layout::Field>({&field, 1}));
  }
  const bool is_explicit = request.align != 0;
  absl::InlinedVector<std::pair<uint32_t, uint32_t>, 8> by_offset;
  for (uint32_t i = 0; i < type.size; ++i) {
    by_offset.emplace_back(
        is_explicit ? module_.Decoration(type.id, spv::Decoration::Offset, i).value_or(0) : 0, i);
  }
  std::sort(by_offset.begin(), by_offset.end());

  const auto fields = env_.arena.NewArray<Layout::Field>(type.size);
  absl::InlinedVector<target::Member, 8> members;
  uint32_t start = 0;  // Of the last member.
  bool plain = true;
  for (const auto& [offset, i] : by_offset) {
    const Uses uses =
        request.uses != 0 ? request.uses & usage_.OfMember(request.variable, type.id, i) : 0;
    const Layout* layout =
        Lay({type[i], is_explicit ? MatrixLayoutOf(module_, type.id, i) : MatrixLayout(),
             AlignAfter(request.align, offset), request.variable, uses});
    if (layout == nullptr) return nullptr;
    if (members.empty() && offset != 0) {
      members.push_back(
          {"padding", layout->stored->align == 2 ? types_.Scalar(TypeKind::kF16) : types_.U32()});
    }
    if (is_explicit && !members.empty()) {
      target::Member& previous = members.back();
      const uint64_t end = start + previous.type->size;
      if (offset < end || (previous.type->Is(TypeKind::kArray) && previous.type->count == 0))
        return nullptr;
      if (offset - end >= layout->stored->align) previous.size = offset - start;
    }
    start = offset;
    plain &= layout->kind == Layout::Kind::kPlain && members.size() == i;
    fields[i] = {static_cast<uint32_t>(members.size()), layout};
    members.push_back({module_.MemberName(type.id, i), layout->stored});
  }
  if (plain && !is_explicit) return Plain(Of(type.id));
  if (plain && values_[type.id] != nullptr) return Plain(values_[type.id]);
  const target::Type* stored = types_.Struct(module_.Name(type.id), members);
  if (plain) return Plain(values_[type.id] = stored);
  return env_.arena.New<Layout>(Layout::Kind::kStruct, stored, nullptr, false, false, fields);
}

const Layout* TypeTable::Lay(const Request& request) {
  if (request.align == 0 && request.uses == 0) return Plain(Of(request.type));
  const spirv::Instruction& type = module_[request.type];
  if (type.op == Op::OpTypeMatrix) return LayMatrix(request);
  if (type.op != Op::OpTypeStruct && !IsArray(type)) {
    const Numeric numeric = NumericOf(module_, request.type);
    const target::Type* value = Of(request.type);
    const Uses uses = request.uses & (numeric.bits == 32 ? kAtomic | kSplit : Uses{kSplit});
    if (request.align == 0)
      return numeric.IsWide() ? Plain(value) : LayScalarOrVector(value, 0, uses);
    if (numeric.IsNarrow() || (numeric.IsWide() && request.align < 8)) return nullptr;
    if (numeric.op == Op::OpTypeBool) return nullptr;
    return LayScalarOrVector(value, request.align, numeric.IsWide() ? 0 : uses);
  }

  const auto key =
      std::tuple(request.type, request.matrix.stride, request.matrix.row_major, request.align,
                 request.uses != 0 ? request.variable : 0, request.uses);
  if (const auto found = layouts_.find(key); found != layouts_.end()) return found->second;
  const Layout* layout = nullptr;
  if (type.op == Op::OpTypeStruct) {
    layout = LayStruct(request);
  } else {
    const uint32_t stride =
        request.align == 0 ? 0
                           : module_.Decoration(type.id, spv::Decoration::ArrayStride).value_or(0);
    layout = Sequence(Lay({ElementOf(type), request.matrix, AlignAfter(request.align, stride),
                           request.variable, request.uses}),
                      PartCount(type.id), stride);
    if (layout != nullptr && !layout->padded && layout->element->kind == Layout::Kind::kPlain) {
      layout = Plain(layout->stored);
    }
  }
  return layouts_[key] = layout;
}

}  // namespace spv2wgsl::interface
