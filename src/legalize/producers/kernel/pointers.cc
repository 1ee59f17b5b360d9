// Variables, pointer arithmetic, pointer casts and comparisons, loads, stores and copies.
//
// A pointer into a typed variable (places.h) is a path, and writes nothing until it is used. Any
// other is a byte address:
//
//   &p[i].y      p + i * 16 + 4
#include <algorithm>
#include <string>

#include "legalize/producers/kernel/lowering.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using spv::StorageClass;

bool IsVolatile(const Lowering& l, const spirv::MemoryOperands& access, Id pointer) {
  return access.is_volatile || l.in.module().Has(pointer, spv::Decoration::Volatile);
}

Id OffsetAddress(Lowering& l, const spirv::AccessChain& chain) {
  Id address = l.Value(chain.base);
  Id type = l.in.Pointee(chain.base);
  uint32_t fixed = 0;
  const auto advance = [&](Id index) {
    const Id bytes = l.out.WithConstant(OpIMul, l.Index(index), l.in.shape(type).size);
    if (const auto known = l.out.ValueOf(bytes)) {
      fixed += static_cast<uint32_t>(*known);
    } else {
      address = l.out.Binary(OpIAdd, address, bytes);
    }
  };
  if (chain.element != 0) advance(chain.element);
  for (const Id index : chain.indices) {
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

void Copy(Lowering& l, const spirv::CopyMemory& copy) {
  const bool sized = copy.inst.op == OpCopyMemorySized;
  const Shape& pointee = l.in.shape(l.in.Pointee(copy.to));
  const uint32_t natural = sized ? 1 : pointee.alignment;
  const auto write = As<spirv::MemoryOperands>(copy.inst);
  const spirv::MemoryOperands read = write.OfSource();
  const bool writes_volatile = IsVolatile(l, write, copy.to);
  const bool reads_volatile = IsVolatile(l, read, copy.from);
  const bool zeros = l.places.IsZeros(copy.from);
  if (l.places.Typed(copy.to) != nullptr || (!zeros && l.places.Typed(copy.from) != nullptr)) {
    const Id type = l.places.CopiedType(copy);
    const Id value = zeros ? l.out.Null(l.types.Lower(type))
                           : l.Load(copy.from, type, read.AlignmentOr(natural), reads_volatile);
    l.Store(copy.to, type, value, write.AlignmentOr(natural), writes_volatile);
    return;
  }
  const Address target = l.AddressOf(copy.to, write.AlignmentOr(natural), writes_volatile);
  const Id size = sized ? l.Index(copy.size) : l.out.Uint(pointee.size);
  if (zeros) return l.raw.Clear(target, size);
  l.raw.Copy(target, l.AddressOf(copy.from, read.AlignmentOr(natural), reads_volatile), size);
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
  const Id inside = l.out.Compare(OpULessThan, offset, l.out.Uint(end - FirstAddress(first)));
  return l.out.Select(inside, address, l.out.Uint(0));
}

}  // namespace

void DeclareRoot(Lowering& l, Id root) {
  const spirv::Instruction& definition = l.in[root];
  const StorageClass storage = l.in.ShapeOfValue(root).storage;
  const std::string_view name = l.in.module().Name(root);
  const Id initializer =
      definition.op == OpVariable ? As<spirv::Variable>(definition).initializer : 0;
  const bool typed = l.places.Typed(root) != nullptr;
  const bool builtin = l.in.module().Has(root, spv::Decoration::BuiltIn);
  const bool constant = SpaceOfRoot(l.in, root) == kConstant;
  const Id pointee = l.in.Pointee(root);
  l.in.At(definition);
  if (builtin) {
    if (!typed) l.in.Refuse("The address of a built-in variable", "load the variable directly");
  } else if (constant && storage != StorageClass::UniformConstant &&
             !l.in.module().Has(root, spv::Decoration::Constant)) {
    l.in.Refuse("The writable program-scope variable '" + std::string(name) + "'",
                "make it __constant, or pass it as a __global argument");
  } else if (constant && initializer == 0) {
    l.in.Refuse("The imported variable '" + std::string(name) + "'",
                "give it an initializer, or pass it as an argument");
  }

  if (!typed || builtin) {
    l.Define(root, l.memories.AddressOfRoot(root));
  } else if (constant || storage == StorageClass::Private) {
    const Id type = l.types.Lower(pointee);
    const Id value = initializer != 0 ? l.types.LowerConstant(initializer) : 0;
    l.Define(root, l.out.GlobalVariable(StorageClass::Private, type, name, value));
  } else if (SpaceOfRoot(l.in, root) == kLocal) {
    l.Define(root, l.out.GlobalVariable(storage, l.types.Lower(pointee), name));
  } else {
    l.Define(root, l.out.LocalVariable(l.types.Lower(pointee), name));
  }
}

std::optional<Id> LowerPointerInstruction(Lowering& l, const spirv::Instruction& instruction) {
  const Id operand = As<spirv::Unary>(instruction).operand;
  const auto pair = As<spirv::Binary>(instruction);
  if (IsAnyAccessChain(instruction.op) || IsPointerCast(l.in, instruction)) {
    if (const Place* place = l.places.Typed(instruction.id)) {
      Ids path = l.Path(*place);
      l.paths[instruction.id] = std::move(path);
      return 0;
    }
    return IsAnyAccessChain(instruction.op) ? OffsetAddress(l, As<spirv::AccessChain>(instruction))
                                            : l.Value(operand);
  }
  const Shape& result = l.in.shape(instruction.type);
  switch (instruction.op) {
    case OpVariable:
      DeclareRoot(l, instruction.id);
      if (const Id initializer = As<spirv::Variable>(instruction).initializer; initializer != 0) {
        l.Store(instruction.id, result.element, l.types.LowerConstant(initializer), 4);
      }
      return l.Value(instruction.id);
    case OpLoad: {
      const Id pointer = As<spirv::Load>(instruction).pointer;
      const auto access = As<spirv::MemoryOperands>(instruction);
      return l.Load(pointer, instruction.type, access.AlignmentOr(result.alignment),
                    IsVolatile(l, access, pointer));
    }
    case OpStore: {
      const auto store = As<spirv::Store>(instruction);
      const auto access = As<spirv::MemoryOperands>(instruction);
      l.Store(store.pointer, l.in[store.object].type, l.Value(store.object),
              access.AlignmentOr(l.in.ShapeOfValue(store.object).alignment),
              IsVolatile(l, access, store.pointer));
      return 0;
    }
    case OpCopyMemory:
    case OpCopyMemorySized:
      Copy(l, As<spirv::CopyMemory>(instruction));
      return 0;
    case OpLifetimeStart:
    case OpLifetimeStop:
      return 0;
    case OpConvertPtrToU:
      return l.narrowing.Note(l.out.Resize(l.Value(operand), result.bits));
    case OpConvertUToPtr:
      return l.in.ShapeOfValue(operand).bits < 32 ? l.out.Resize(l.Value(operand), 32)
                                                  : l.Index(operand);
    case OpGenericCastToPtrExplicit:
      return CastIfIn(l, l.Value(operand), result.storage);
    case OpPtrEqual:
    case OpPtrNotEqual: {
      const Ids sides = {l.Value(pair.left), l.Value(pair.right)};
      return l.out.Emit(instruction.op == OpPtrEqual ? OpIEqual : OpINotEqual, l.out.BoolType(),
                        sides);
    }
    case OpPtrDiff: {
      const Id left = l.Value(pair.left);
      const Id bytes = l.out.Binary(OpISub, left, l.Value(pair.right));
      const uint32_t stride = std::max(l.in.shape(l.in.Pointee(pair.left)).size, 1U);
      const Id count = l.out.WithConstant(OpSDiv, bytes, stride);
      return l.narrowing.Note(l.out.Resize(count, result.bits, /*is_signed=*/true));
    }
    case OpSizeOf:
      return l.out.Uint(l.in.shape(l.in.Pointee(operand)).size);
    default:
      return std::nullopt;
  }
}

}  // namespace spv2wgsl::legalize::kernel
