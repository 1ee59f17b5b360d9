// Variables, pointer arithmetic, pointer casts and comparisons, loads, stores and copies.
#include <algorithm>
#include <string>

#include "legalize/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using spv::StorageClass;

// The Aligned literal among the memory operands that start at word `first`.
uint32_t Alignment(const spirv::Instruction& instruction, uint32_t first, uint32_t otherwise) {
  const auto aligned = static_cast<uint32_t>(spv::MemoryAccessMask::Aligned);
  return (instruction[first] & aligned) != 0 ? instruction[first + 1] : otherwise;
}

bool IsVolatile(const Lowering& l, const spirv::Instruction& instruction, uint32_t first,
                Id pointer) {
  return (instruction[first] & static_cast<uint32_t>(spv::MemoryAccessMask::Volatile)) != 0 ||
         l.in.module().Has(pointer, spv::Decoration::Volatile);
}

Id OffsetAddress(Lowering& l, const spirv::Instruction& chain) {
  Id address = l.Value(chain[0]);
  Id type = l.in.Pointee(chain[0]);
  uint32_t fixed = 0;
  const auto advance = [&](Id index) {
    const Id bytes = l.out.WithConstant(OpIMul, l.Index(index), l.in.shape(type).size);
    if (const auto known = l.out.ValueOf(bytes)) {
      fixed += static_cast<uint32_t>(*known);
    } else {
      address = l.out.Binary(OpIAdd, address, bytes);
    }
  };
  if (HasElementIndex(chain.op)) advance(chain[1]);
  for (const Id index : chain.From(HasElementIndex(chain.op) ? 2 : 1)) {
    const Shape& shape = l.in.shape(type);
    if (const uint64_t member = l.in.Integer(index).value_or(0); member < shape.members.size()) {
      fixed += shape.offsets[member];
      type = shape.members[member];
    } else {
      type = shape.element;
      advance(index);
    }
  }
  return l.out.WithConstant(OpIAdd, address, fixed);
}

void Copy(Lowering& l, const spirv::Instruction& copy) {
  const bool sized = copy.op == OpCopyMemorySized;
  const Shape& pointee = l.in.shape(l.in.Pointee(copy[0]));
  const uint32_t first = sized ? 3 : 2;
  const uint32_t natural = sized ? 1 : pointee.alignment;
  const uint32_t alignment = Alignment(copy, first, natural);
  // From SPIR-V 1.4, the source may have memory operands of its own.
  const uint32_t second = first + (Alignment(copy, first, 0) != 0 ? 2 : 1);
  const uint32_t source_alignment =
      second < copy.size ? Alignment(copy, second, natural) : alignment;
  const bool writes_volatile = IsVolatile(l, copy, first, copy[0]);
  const bool reads_volatile = IsVolatile(l, copy, second < copy.size ? second : first, copy[1]);
  const bool zeros = l.places.IsZeros(copy[1]);
  if (l.places.Typed(copy[0]) != nullptr || (!zeros && l.places.Typed(copy[1]) != nullptr)) {
    const Id type = l.places.CopiedType(copy);
    const Id value = zeros ? l.out.Null(l.types.Lower(type))
                           : l.Load(copy[1], type, source_alignment, reads_volatile);
    l.Store(copy[0], type, value, alignment, writes_volatile);
    return;
  }
  const Address target = l.AddressOf(copy[0], alignment, writes_volatile);
  const Address source =
      zeros ? Address{l.out.U32(0), 0, 4} : l.AddressOf(copy[1], source_alignment, reads_volatile);
  l.memory.Copy(target, source, sized ? l.Index(copy[2]) : l.out.U32(pointee.size));
}

// to_global, to_local and to_private.
Id CastIfIn(Lowering& l, Id address, StorageClass storage) {
  const Space first = storage == StorageClass::Function    ? kPrivate
                      : storage == StorageClass::Workgroup ? kLocal
                                                           : kGlobal;
  const uint32_t end = first == kGlobal    ? FirstAddress(kPrivate)
                       : first == kPrivate ? FirstAddress(kLocal)
                                           : 0;
  const Id offset = l.out.WithConstant(OpISub, address, FirstAddress(first));
  const Id inside = l.out.Compare(OpULessThan, offset, l.out.U32(end - FirstAddress(first)));
  return l.out.Select(inside, address, l.out.U32(0));
}

}  // namespace

void DeclareRoot(Lowering& l, Id root) {
  const spirv::Instruction& definition = l.in[root];
  const StorageClass storage = l.in.ShapeOf(root).storage;
  const std::string_view name = l.in.module().Name(root);
  const Id initializer = definition.op == OpVariable ? definition[1] : 0;
  const bool typed = l.places.Typed(root) != nullptr;
  const bool builtin = l.in.module().Has(root, spv::Decoration::BuiltIn);
  const bool constant = SpaceOfRoot(l.in, root) == kConstant;
  const Id pointee = l.in.Pointee(root);
  l.in.At(definition);
  if (builtin) {
    if (!typed) l.in.Refuse("The address of a built-in variable", "Load the variable directly.");
  } else if (constant && storage != StorageClass::UniformConstant &&
             !l.in.module().Has(root, spv::Decoration::Constant)) {
    l.in.Refuse("The writable program-scope variable '" + std::string(name) + "'",
                "Make it __constant, or pass it as a __global argument.");
  } else if (constant && initializer == 0) {
    l.in.Refuse("The imported variable '" + std::string(name) + "'",
                "Give it an initializer, or pass it as an argument.");
  }

  if (!typed || builtin) {
    l.Define(root, l.memory.AddressOfRoot(root));
  } else if (constant || storage == StorageClass::Private) {
    const Id type = l.types.Lower(pointee);
    const Id value = initializer != 0 ? l.types.LowerConstant(initializer) : 0;
    l.Define(root, l.out.Variable(StorageClass::Private, type, name, value));
  } else {
    const bool local = SpaceOfRoot(l.in, root) == kLocal;
    l.Define(root, l.out.Variable(local ? storage : StorageClass::Function, l.types.Lower(pointee),
                                  name));
  }
}

std::optional<Id> LowerPointerInstruction(Lowering& l, const spirv::Instruction& instruction) {
  if (IsAccessChain(instruction.op) || IsPointerCast(l.in, instruction)) {
    if (const Place* place = l.places.Typed(instruction.id)) {
      Ids path = l.Path(*place);
      l.paths[instruction.id] = std::move(path);
      return 0;
    }
    return IsAccessChain(instruction.op) ? OffsetAddress(l, instruction) : l.Value(instruction[0]);
  }
  const Shape& result = l.in.shape(instruction.type);
  switch (instruction.op) {
    case OpVariable:
      DeclareRoot(l, instruction.id);
      if (instruction.size > 1) {
        const Id value = l.types.LowerConstant(instruction[1]);
        l.Store(instruction.id, result.element, value, 4);
      }
      return l.Value(instruction.id);
    case OpLoad:
      return l.Load(instruction[0], instruction.type, Alignment(instruction, 1, result.alignment),
                    IsVolatile(l, instruction, 1, instruction[0]));
    case OpStore:
      l.Store(instruction[0], l.in[instruction[1]].type, l.Value(instruction[1]),
              Alignment(instruction, 2, l.in.ShapeOf(instruction[1]).alignment),
              IsVolatile(l, instruction, 2, instruction[0]));
      return 0;
    case OpCopyMemory:
    case OpCopyMemorySized:
      Copy(l, instruction);
      return 0;
    case OpLifetimeStart:
    case OpLifetimeStop:
      return 0;
    case OpConvertPtrToU:
      return l.narrowing.Note(l.out.Resize(l.Value(instruction[0]), result.bits));
    case OpConvertUToPtr:
      return l.in.ShapeOf(instruction[0]).bits < 32 ? l.out.Resize(l.Value(instruction[0]), 32)
                                                    : l.Index(instruction[0]);
    case OpGenericCastToPtrExplicit:
      return CastIfIn(l, l.Value(instruction[0]), result.storage);
    case OpPtrEqual:
    case OpPtrNotEqual:
      return l.out.Emit(instruction.op == OpPtrEqual ? OpIEqual : OpINotEqual, l.out.Bool(),
                        {l.Value(instruction[0]), l.Value(instruction[1])});
    case OpPtrDiff: {
      const Id left = l.Value(instruction[0]);
      const Id bytes = l.out.Binary(OpISub, left, l.Value(instruction[1]));
      const uint32_t stride = std::max(l.in.shape(l.in.Pointee(instruction[0])).size, 1U);
      const Id count = l.out.WithConstant(OpSDiv, bytes, stride);
      return l.narrowing.Note(l.out.Resize(count, result.bits, /*is_signed=*/true));
    }
    case OpSizeOf:
      return l.out.U32(l.in.shape(l.in.Pointee(instruction[0])).size);
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
