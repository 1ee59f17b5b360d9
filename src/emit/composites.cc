// Building, taking apart, copying and choosing between composites.
#include <algorithm>

#include "emit/constants.h"
#include "emit/instructions.h"
#include "emit/variable_pointers.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

const Expr* Construct(Body& body, const Instruction& inst) {
  ExprList parts;
  for (const Id id : inst.From(0)) parts.push_back(body.Get(id));
  const Type* type = body.TypeOf(inst.type);
  if (!CheckPartCount(body.context, type, parts.size())) return body.builder.Zero(type);
  return body.builder.Construct(type, parts);
}

const Expr* Shuffle(Body& body, const Instruction& inst) {
  const Type* type = body.TypeOf(inst.type);
  const auto shuffle = As<spirv::VectorShuffle>(inst);
  const uint32_t first_count = body.NumericOfValue(shuffle.first).count;
  ExprList parts;
  for (const uint32_t index : shuffle.components) {
    if (index == UINT32_MAX) {
      parts.push_back(body.builder.Zero(type->Part(0)));
    } else {
      const bool from_first = index < first_count;
      parts.push_back(body.builder.Extract(body.Get(from_first ? shuffle.first : shuffle.second),
                                           from_first ? index : index - first_count));
    }
  }
  return body.builder.Construct(type, parts);
}

const Expr* Insert(Body& body, const Expr* composite, wgsl::Args path, const Expr* object) {
  wgsl::Builder& builder = body.builder;
  if (path.empty()) return object;
  const Type* type = composite->type;
  const bool is_spelled_out = wgsl::LookThrough(composite)->Is(wgsl::ExprKind::kConstruct) &&
                              type->PartCount() <= kMaxUnrolled;
  if (path[0]->Is(wgsl::ExprKind::kLiteral) && (type->Is(TypeKind::kVector) || is_spelled_out)) {
    ExprList parts;
    for (uint32_t i = 0; i < type->PartCount(); ++i) {
      const Expr* part = builder.Extract(composite, i);
      parts.push_back(i == path[0]->bits ? body.Let(Insert(body, part, path.subspan(1), object))
                                         : part);
    }
    return builder.Construct(type, parts);
  }
  const Expr* copy = body.Temporary(type);
  body.Assign(copy, composite);
  const Expr* target = copy;
  for (const Expr* index : path) target = builder.Index(target, index);
  body.Assign(target, object);
  return copy;
}

// Between types of one shape and different layouts.
const Expr* CopyAs(Body& body, const Expr* value, const Type* type) {
  wgsl::Builder& builder = body.builder;
  if (value->type == type) return value;
  if (type->PartCount() != value->type->PartCount() || body.env.Exhausted())
    return builder.Zero(type);
  if (type->Is(TypeKind::kArray) && type->count > kMaxUnrolled) {
    return body.Fill(
        type, [&](const Expr* i) { return CopyAs(body, builder.Index(value, i), type->element); });
  }
  ExprList parts;
  for (uint32_t i = 0; i < type->PartCount(); ++i)
    parts.push_back(CopyAs(body, builder.Extract(value, i), type->Part(i)));
  return builder.Construct(type, parts);
}

const Expr* Select(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  const auto select = As<spirv::Select>(inst);
  const Expr* condition = body.Get(select.condition);
  const Expr* if_true = body.Get(select.if_true);
  const Expr* if_false = body.Get(select.if_false);
  if (type->IsScalar() || type->Is(TypeKind::kVector))
    return builder.Select(if_false, if_true, condition);
  const Expr* chosen = body.Temporary(type);
  wgsl::Stmt* choice = body.Add(wgsl::StmtKind::kIf, condition);
  choice->body.Append(builder.Assign(chosen, if_true));
  choice->other.Append(builder.Assign(chosen, if_false));
  return chosen;
}

ExprList Literals(Body& body, std::span<const uint32_t> numbers) {
  ExprList path;
  for (const uint32_t number : numbers) path.push_back(body.builder.U32(number));
  return path;
}

// A copy of a pointer or a handle, or an element of an array of handles.
void DeriveOpaque(Body& body, const Instruction& inst) {
  const auto extract = As<spirv::CompositeExtract>(inst);  // A copy is one without indices.
  Pointer pointer = body.PointerOf(extract.composite);
  const Pointer* sampler = body.ValueOf(extract.composite).sampler;
  if (inst.op == Op::OpCompositeExtract) {
    ExprList path = Literals(body, extract.indices);
    path.insert(path.begin(), pointer.indices.begin(), pointer.indices.end());
    pointer.indices = body.builder.arena().Copy<const Expr*>(path);
  }
  body.DefinePointer(inst.id, pointer, /*is_sampler_too=*/true);
  if (inst.op == Op::OpCopyObject) body.ValueOf(inst.id).sampler = sampler;
}

const Expr* Compute(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  switch (inst.op) {
    case Op::OpCompositeExtract: {
      const auto extract = As<spirv::CompositeExtract>(inst);
      const Expr* value = body.Get(extract.composite);
      for (const uint32_t index : extract.indices) value = builder.Extract(value, index);
      return value;
    }
    case Op::OpCompositeConstruct:
      return Construct(body, inst);
    case Op::OpVectorShuffle:
      return Shuffle(body, inst);
    case Op::OpCompositeInsert: {
      const auto insert = As<spirv::CompositeInsert>(inst);
      const Expr* part = body.Get(insert.object);
      return Insert(body, body.Get(insert.composite), Literals(body, insert.indices), part);
    }
    case Op::OpVectorExtractDynamic: {
      const auto extract = As<spirv::VectorExtractDynamic>(inst);
      return builder.Index(body.Get(extract.vector), body.Get(extract.index));
    }
    case Op::OpVectorInsertDynamic: {
      const auto insert = As<spirv::VectorInsertDynamic>(inst);
      const Expr* part = body.Get(insert.component);
      return Insert(body, body.Get(insert.vector), {body.Get(insert.index)}, part);
    }
    case Op::OpTranspose:
      return builder.Transpose(body.Get(As<spirv::Unary>(inst).operand));
    case Op::OpSelect:
      return Select(body, inst);
    case Op::OpUndef:
      return builder.Zero(body.TypeOf(inst.type));
    default:
      return CopyAs(body, body.Get(As<spirv::Unary>(inst).operand), body.TypeOf(inst.type));
  }
}

}  // namespace

void EmitComposite(Body& body, const Instruction& inst) {
  if ((inst.op == Op::OpCopyObject || inst.op == Op::OpCompositeExtract) &&
      spirv::IsOpaque(body.module, inst.type)) {
    return DeriveOpaque(body, inst);
  }
  if (inst.op == Op::OpSelect && body.module[inst.type].op == Op::OpTypePointer) {
    const auto select = As<spirv::Select>(inst);
    const auto choose = [&](const Expr* if_true, const Expr* if_false) {
      return wgsl::Same(if_true, if_false)
                 ? if_true
                 : body.Let(body.builder.Select(if_false, if_true, body.Get(select.condition)));
    };
    return body.DefinePointer(inst.id, CombinePointers(body, body.PointerOf(select.if_true),
                                                       body.PointerOf(select.if_false), choose));
  }
  const bool has_path = inst.op == Op::OpCompositeExtract || inst.op == Op::OpCompositeInsert;
  if (has_path && inst.size > body.env.options.limits.type_depth + 4) {
    return body.env.Invalid("a composite's path is longer than its type is deep");
  }
  body.Define(inst, Compute(body, inst));
}

}  // namespace spv2wgsl::emit
