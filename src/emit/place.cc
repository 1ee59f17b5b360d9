#include "emit/place.h"

#include <bit>

#include "emit/descriptors.h"
#include "emit/variables.h"

namespace spv2wgsl::emit {
namespace {

using interface::Layout;
using spv::Op;

constexpr uint32_t kNoMember = spirv::Module::kNoMember;

bool IsPlain(const Place& place) {
  return place.kind == Place::Kind::kTyped &&
         (place.layout == nullptr || place.layout->kind == Layout::Kind::kPlain);
}

bool IsAtomic(const Place& place) {
  return place.layout != nullptr && place.layout->kind == Layout::Kind::kAtomic;
}

// A row-major matrix that is stored as a WGSL matrix.
bool IsTransposedMatrix(const Place& place) {
  return place.layout != nullptr && place.layout->transposed && place.column == nullptr &&
         place.layout->stored->Is(TypeKind::kMatrix);
}

Place VaryingPlace(Body& body, Id variable, uint32_t member) {
  const Id whole = spirv::PointeeOf(body.module, variable);
  const auto found = body.varyings.find({variable, member});
  Place place = {.type = member == kNoMember ? whole : body.module[whole][member]};
  place.reference = found != body.varyings.end()
                        ? found->second
                        : ModuleVariable(body.context, variable, member).reference;
  place.is_point_size = BuiltInOf(body.module, member == kNoMember ? variable : whole, member) ==
                        spv::BuiltIn::PointSize;
  return place;
}

// Steps into the stored type.
void EnterElement(Body& body, Place& place, const Expr* index) {
  place.reference = body.builder.Index(place.reference, index);
  if (IsPlain(place)) return;
  if (place.layout->padded) place.reference = body.builder.Extract(place.reference, 0);
  place.layout = place.layout->element;
}

void EnterWords(Body& body, Place& place, const Instruction& type, const Expr* index) {
  const uint32_t scalar_size = body.NumericOfType(type.id).bits / 8;
  uint32_t stride = place.component_stride != 0 ? place.component_stride : scalar_size;
  if (type.op == Op::OpTypeStruct) {
    place.matrix = interface::MatrixLayoutOf(body.module, type.id, index->bits);
    place.address.offset +=
        body.module.Decoration(type.id, spv::Decoration::Offset, index->bits).value_or(0);
    return;
  }
  if (spirv::IsArray(type)) {
    stride = body.module.Decoration(type.id, spv::Decoration::ArrayStride).value_or(0);
  } else if (type.op == Op::OpTypeMatrix) {
    stride = place.matrix.row_major ? scalar_size : place.matrix.stride;
    place.component_stride = place.matrix.row_major ? place.matrix.stride : 0;
  }
  place.address = Advance(body.builder, place.address, index, stride);
}

// Makes the address cheap to repeat for each part.
Place Settle(Body& body, Place place) {
  if (place.address.scaled != nullptr) place.address.scaled = body.Let(place.address.scaled);
  return place;
}

}  // namespace

Place Locate(Body& body, const Pointer& pointer) {
  Place place = {.type = pointer.type, .reference = pointer.local};
  wgsl::Exprs indices = pointer.indices;
  if (pointer.resource != nullptr) {
    const DescriptorChoice choice = ChooseDescriptor(body, pointer);
    if (choice.descriptor == nullptr ||
        pointer.resource->plan->kind != interface::BindingKind::kBuffer) {
      body.env.Unsupported("an array of resources as a value", "use one element at a time");
      return {.type = pointer.type, .reference = body.Temporary(body.types.U32())};
    }
    indices = indices.subspan(choice.indices_used);
    place.type = spirv::InnermostElement(body.module, pointer.type);
    place.reference = place.address.buffer = choice.descriptor->main;
    place.layout = pointer.resource->plan->layout;
    if (place.layout == nullptr) place.kind = Place::Kind::kWords;
  } else if (pointer.variable != 0) {
    const spv::StorageClass storage = spirv::StorageOf(body.module, pointer.variable);
    if (storage != spv::StorageClass::Input && storage != spv::StorageClass::Output) {
      const Context::Variable variable = ModuleVariable(body.context, pointer.variable);
      place.reference = variable.reference;
      place.layout = variable.layout;
    } else if (body.module[pointer.type].op == Op::OpTypeStruct) {
      place.kind = Place::Kind::kMembers;
      place.variable = pointer.variable;
    } else {
      place = VaryingPlace(body, pointer.variable, kNoMember);
    }
  }
  for (const Expr* index : indices) place = PartOf(body, place, index);
  return place;
}

Place PartOf(Body& body, const Place& place, const Expr* index) {
  const Instruction& type = body.module[place.type];
  const bool is_struct = type.op == Op::OpTypeStruct;
  const bool is_sequence =
      spirv::IsArray(type) || type.op == Op::OpTypeVector || type.op == Op::OpTypeMatrix;
  if (is_struct ? !index->Is(wgsl::ExprKind::kLiteral) || index->bits >= type.size : !is_sequence) {
    body.env.Invalid("an index leads nowhere");
    return {.type = place.type, .reference = body.Temporary(body.types.U32())};
  }
  if (place.kind == Place::Kind::kMembers) return VaryingPlace(body, place.variable, index->bits);
  Place part = place;
  part.type = spirv::PartType(body.module, place.type, index->bits);
  if (place.kind == Place::Kind::kWords) {
    EnterWords(body, part, type, index);
  } else if (is_struct && !IsPlain(place)) {
    const Layout::Field& field = place.layout->fields[index->bits];
    if (field.index != Layout::Field::kWhole)
      part.reference = body.builder.Extract(place.reference, field.index);
    part.layout = field.layout;
  } else if (place.column != nullptr) {
    EnterElement(body, part, index);
    EnterElement(body, part, std::exchange(part.column, nullptr));
  } else if (place.layout != nullptr && place.layout->transposed) {
    part.column = index;
  } else {
    EnterElement(body, part, index);
  }
  return part;
}

const Expr* Load(Body& body, const Place& place) {
  wgsl::Builder& builder = body.builder;
  if (IsPlain(place)) return place.reference;
  if (IsTransposedMatrix(place)) return builder.Transpose(place.reference);
  const Type* type = body.TypeOf(place.type);
  if (IsAtomic(place)) {
    return builder.Bitcast(type, builder.Builtin(fn::kAtomicLoad, place.reference->type->element,
                                                 {builder.AddressOf(place.reference)}));
  }
  const uint32_t count = body.context.types.PartCount(place.type);
  const Numeric numeric = body.NumericOfType(place.type);
  if (count == 0 && place.kind == Place::Kind::kWords &&
      (numeric.IsInteger() || numeric.IsFloat())) {
    return LoadScalar(body, place.address, numeric);
  }
  if (body.env.Exhausted()) return builder.Zero(type);

  const Place settled = Settle(body, place);
  if (count > kMaxUnrolled && type->Is(TypeKind::kArray))
    return body.Fill(type, [&](const Expr* i) { return Load(body, PartOf(body, settled, i)); });
  // A vector in a buffer of words is cast once, as a whole.
  const bool as_words =
      place.kind == Place::Kind::kWords && type->Is(TypeKind::kVector) && numeric.bits == 32;
  ExprList parts;
  for (uint32_t i = 0; i < count; ++i) {
    const Place part = PartOf(body, settled, builder.U32(i));
    const Expr* value =
        as_words ? LoadScalar(body, part.address, {Op::OpTypeInt}) : Load(body, part);
    // With a name for each inner composite, a later extraction can look through to the memory.
    parts.push_back(value->Is(wgsl::ExprKind::kConstruct) ? body.Let(value) : value);
  }
  if (as_words)
    return builder.Bitcast(type, builder.Construct(body.types.Like(type, TypeKind::kU32), parts));
  return builder.Construct(type, parts);
}

void Store(Body& body, const Place& place, const Expr* value) {
  wgsl::Builder& builder = body.builder;
  if (place.is_point_size && value->bits != std::bit_cast<uint32_t>(1.0F)) {
    body.env.Warning("point-size",
                     "WebGPU draws every point one pixel wide, so PointSize is ignored",
                     "draw larger points as instanced quads");
  }
  const wgsl::Symbol* root = place.reference != nullptr ? wgsl::RootOf(place.reference) : nullptr;
  if (root != nullptr && root->IsReadOnlyGlobal()) {
    return body.env.Unsupported("a store to a buffer from a vertex shader, or to a uniform buffer",
                                "write the data in a compute shader");
  }
  if (IsPlain(place)) return body.Assign(place.reference, value);
  if (IsTransposedMatrix(place)) return body.Assign(place.reference, builder.Transpose(value));
  if (IsAtomic(place)) {
    body.Add(wgsl::StmtKind::kEvaluate,
             builder.Builtin(fn::kAtomicStore, nullptr,
                             {builder.AddressOf(place.reference),
                              builder.Bitcast(place.reference->type->element, value)}));
    return;
  }
  const uint32_t count = body.context.types.PartCount(place.type);
  const Numeric numeric = body.NumericOfType(place.type);
  if (count == 0 && place.kind == Place::Kind::kWords &&
      (numeric.IsInteger() || numeric.IsFloat())) {
    return StoreScalar(body, place.address, numeric, value);
  }
  if (body.env.Exhausted()) return;

  const Place settled = Settle(body, place);
  const auto store_part = [&](const Expr* i) {
    Store(body, PartOf(body, settled, i), builder.Index(value, i));
  };
  if (count > kMaxUnrolled && value->type->Is(TypeKind::kArray))
    return body.Repeat(builder.U32(count), store_part);
  for (uint32_t i = 0; i < count; ++i) store_part(builder.U32(i));
}

}  // namespace spv2wgsl::emit
