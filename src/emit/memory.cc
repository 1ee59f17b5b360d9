// Variables, access chains, loads and stores.
#include <algorithm>

#include "emit/instructions.h"
#include "emit/place.h"
#include "emit/variable_pointers.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;

// What glslang and DXC call the copies that they make of arguments and results.
bool IsCompilerTemporary(std::string_view name) {
  return name == "param" || name == "indexable" || name.starts_with("param.var.") ||
         name.starts_with("temp.var.");
}

void Variable(Body& body, const Instruction& inst) {
  const Id type = spirv::PointeeOf(body.module, inst.id);
  const std::string_view name = body.module.Name(inst.id);
  const Expr* variable = body.builder
                             .Local(body.function, wgsl::SymbolKind::kVariable,
                                    IsCompilerTemporary(name) ? "" : name, body.TypeOf(type))
                             ->reference;
  body.DefinePointer(inst.id, {.type = type, .local = variable});
  if (const Id initializer = As<spirv::Variable>(inst).initializer; initializer != 0)
    body.Assign(variable, body.Get(initializer));
}

void AccessChain(Body& body, const Instruction& inst) {
  const auto chain = As<spirv::AccessChain>(inst);
  const std::span<const Id> path = chain.indices;
  Pointer pointer = chain.element != 0 ? AdvancePointer(body, chain.base, body.Get(chain.element))
                                       : body.PointerOf(chain.base);
  if (pointer.indices.size() + inst.size > body.env.options.limits.type_depth + 4) {
    return body.env.Invalid("an access chain is longer than its type is deep");
  }
  const auto indices =
      body.builder.arena().NewArray<const Expr*>(pointer.indices.size() + path.size());
  auto next = std::copy(pointer.indices.begin(), pointer.indices.end(), indices.begin());
  for (const Id index : path) {
    // WGSL takes either signedness, so a cast that only served the index is left out.
    const Expr* value = body.Get(index);
    const Expr* source = wgsl::LookThrough(value);
    const bool is_cast = source->Is(wgsl::ExprKind::kConstruct) && source->args.size() == 1 &&
                         source->args[0]->type->IsInteger();
    *next++ = is_cast ? source->args[0] : value;
  }
  pointer.indices = indices;
  body.DefinePointer(inst.id, pointer);
}

void ArrayLength(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto operands = As<spirv::ArrayLength>(inst);
  const Pointer& pointer = body.PointerOf(operands.structure);
  if (pointer.resource == nullptr) return body.env.Invalid("a runtime array is outside a buffer");
  if (const auto given = pointer.resource->plan->Length())
    return body.DefineInteger(inst, builder.U32(*given));
  const Place array = PartOf(body, Locate(body, pointer), builder.U32(operands.member));
  const Expr* length =
      builder.Builtin(fn::kArrayLength, body.types.U32(), {builder.AddressOf(array.reference)});
  const uint32_t stride =
      body.module.Decoration(array.type, spv::Decoration::ArrayStride).value_or(1);
  if (stride < 4) {
    body.env.Approximation(
        "array-length",
        "WebGPU binds whole words, so the length of this array counts up to 3 bytes of padding",
        Cat("give the number of elements with --length ", pointer.resource->plan->SlotName(),
            "=N"));
  }
  if (array.kind == Place::Kind::kWords) {
    const uint32_t unit = (stride | array.address.offset) % 4 == 0 ? 4 : 1;
    length = builder.Binary(wgsl::Op::kMultiply, length, builder.U32(4 / unit));
    length = builder.Binary(wgsl::Op::kSubtract, length, builder.U32(array.address.offset / unit));
    length = builder.Binary(wgsl::Op::kDivide, length, builder.U32(stride / unit));
  }
  body.DefineInteger(inst, length);
}

}  // namespace

void EmitMemory(Body& body, const Instruction& inst) {
  switch (inst.op) {
    case Op::OpVariable:
      return Variable(body, inst);
    case Op::OpLoad: {
      const Pointer& pointer = body.PointerOf(As<spirv::Load>(inst).pointer);
      if (pointer.resource != nullptr &&
          pointer.resource->plan->kind != interface::BindingKind::kBuffer) {
        return body.DefinePointer(inst.id, pointer, /*is_sampler_too=*/true);
      }
      return body.Define(inst, Load(body, Locate(body, pointer)));
    }
    case Op::OpStore: {
      const auto store = As<spirv::Store>(inst);
      const Expr* value = body.Get(store.object);
      return Store(body, Locate(body, body.PointerOf(store.pointer)), value);
    }
    case Op::OpCopyMemory: {
      const auto copy = As<spirv::CopyMemory>(inst);
      const Expr* value = body.Let(Load(body, Locate(body, body.PointerOf(copy.from))));
      return Store(body, Locate(body, body.PointerOf(copy.to)), value);
    }
    case Op::OpArrayLength:
      return ArrayLength(body, inst);
    default:
      return AccessChain(body, inst);
  }
}

}  // namespace spv2wgsl::emit
