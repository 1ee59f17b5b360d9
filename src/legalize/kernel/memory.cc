#include "legalize/kernel/memory.h"

#include <algorithm>
#include <bit>

#include "legalize/kernel/constant_image.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using spv::StorageClass;

constexpr uint32_t kMemoryBinding = 0;
constexpr uint32_t kLocalArgumentsSpecId = 3;
// Half of the workgroup memory that every WebGPU device has.
constexpr uint32_t kDefaultLocalArgumentWords = 2048;
constexpr uint32_t kMaxConstantBytes = 65532 * 4;

uint32_t AlignmentAfter(uint32_t alignment, uint32_t offset) {
  return 1U << std::countr_zero(alignment | offset | 4U);
}

// A vector of narrow lanes that fills whole words is moved as those words.
bool FillsWords(const Shape& shape, const Address& address) {
  return shape.kind == Shape::kVector && !shape.wide() && !shape.padded && shape.bits != 0 &&
         shape.bits < 32 && shape.size >= 4 && address.alignment >= 4;
}

bool IsShared(Space space) { return space != kPrivate && space != kConstant; }

bool IsAggregate(const Shape& shape) {
  return shape.kind == Shape::kArray || shape.kind == Shape::kStruct;
}

}  // namespace

Memory::Memory(Source& in, Builder& out, Types& types, const Places& places)
    : in_(in), out_(out), types_(types) {
  // What several kernels use comes first. After it, each kernel's own variables overlap the other
  // kernels'.
  std::array<uint64_t, kSpaceCount> common{};
  absl::flat_hash_map<std::pair<Owner, Space>, uint64_t> ends;
  for (const bool placing_common : {true, false}) {
    for (const Places::Root& root : places.roots()) {
      const Space space = SpaceOfRoot(in, root.id);
      if (places.Typed(root.id) != nullptr) continue;
      if ((root.owner == kManyKernels || space == kConstant) != placing_common) continue;
      const Shape& shape = in.shape(in.Pointee(root.id));
      const uint64_t alignment =
          std::max({4U, shape.alignment,
                    in.module().Decoration(root.id, spv::Decoration::Alignment).value_or(0)});
      uint64_t& end = placing_common
                          ? common[space]
                          : ends.try_emplace({root.owner, space}, common[space]).first->second;
      const uint64_t start = (end + alignment - 1) / alignment * alignment;
      end = start + shape.size;
      if (end >= (space == kConstant ? kMaxConstantBytes : kMaxBytes)) {
        in.At(in[root.id]);
        in.RefuseSize("the memory of the variables whose address is taken");
        return;
      }
      addresses_[root.id] = FirstAddress(space) + static_cast<uint32_t>(start);
      sizes_[space] = std::max(sizes_[space], static_cast<uint32_t>(end));
      if (space == kConstant) constants_.push_back(root.id);
    }
  }
}

Id Memory::Declare(Space space) {
  const Id word = out_.Int(32);
  if (space == kGlobal) {
    const Id words = out_.Unique(OpTypeRuntimeArray, 0, {word});
    out_.Decorate(words, spv::Decoration::ArrayStride, {4});
    const Id block = out_.Unique(OpTypeStruct, 0, {words});
    out_.Decorate(block, spv::Decoration::Block);
    out_.MemberOffset(block, 0, 0);
    out_.Name(block, "Memory");
    out_.MemberName(block, 0, "words");
    const Id variable = out_.Variable(StorageClass::StorageBuffer, block, "memory");
    out_.Bind(variable, kMemoryBinding);
    return variable;
  }
  if (space == kLocalArguments) {
    const Id length = out_.Override("local_argument_words", in_.FreeSpecId(kLocalArgumentsSpecId),
                                    kDefaultLocalArgumentWords);
    return out_.Variable(StorageClass::Workgroup, out_.Shared(OpTypeArray, 0, {word, length}),
                         "local_arguments");
  }
  const uint32_t length = std::max((sizes_[space] + 3) / 4, 1U);
  const Id type = out_.Array(word, length);
  if (space == kLocal) return out_.Variable(StorageClass::Workgroup, type, "local_memory");
  if (space == kPrivate) return out_.Variable(StorageClass::Private, type, "private_memory");

  std::vector<uint8_t> bytes(size_t{length} * 4);
  for (const Id root : constants_) {
    if (in_[root].size < 2) continue;
    in_.At(in_[root]);
    WriteImage(in_, addresses_, in_[root][1],
               std::span(bytes).subspan(addresses_[root] % kMaxBytes));
  }
  Ids words(length);
  for (size_t i = 0; i < bytes.size(); ++i) words[i / 4] |= uint32_t{bytes[i]} << (i % 4 * 8);
  for (Id& value : words) value = out_.U32(value);
  return out_.Variable(StorageClass::Private, type, "constant_memory",
                       out_.Shared(OpConstantComposite, type, words));
}

Id Memory::Word(Space space, Id address) {
  if (variables_[space] == 0) variables_[space] = Declare(space);
  if (space != kGlobal) address = out_.WithConstant(OpBitwiseAnd, address, kMaxBytes - 1);
  const Id index = out_.WithConstant(OpShiftRightLogical, address, 2);
  return out_.Chain(variables_[space], space == kGlobal ? Ids{out_.U32(0), index} : Ids{index});
}

Id Memory::Scope(Space space) {
  return out_.U32(
      static_cast<uint32_t>(space == kGlobal ? spv::Scope::Device : spv::Scope::Workgroup));
}

void Memory::DescribeBuffer() {
  if (null_is_seen_ && variables_[kGlobal] != 0) out_.Describe(variables_[kGlobal], "null-is-seen");
}

Id Memory::OnWord(std::string_view name, const Address& address, const Ids& operands,
                  const WordAction& action) {
  const auto first = [](SpaceSet set) {
    return set == 0 ? kGlobal : static_cast<Space>(std::countr_zero(set));
  };
  if (std::popcount(address.spaces) <= 1) {
    const Space space = first(address.spaces);
    return action(Word(space, address.value), space, operands);
  }
  Ids arguments = operands;
  arguments.push_back(address.value);
  return out_.Call(name, {address.spaces}, arguments, [&](Ids parameters) {
    const Id where = parameters.back();
    out_.Name(where, "address");
    parameters.pop_back();
    for (SpaceSet rest = address.spaces;;) {
      const Space space = first(rest);
      rest &= rest - 1;
      if (rest == 0) return action(Word(space, where), space, parameters);
      const Id here = out_.Reserve();
      const Id further = out_.Reserve();
      const Id below = out_.Compare(OpULessThan, where, out_.U32(FirstAddress(first(rest))));
      out_.Emit(OpBranchConditional, 0, {below, here, further});
      out_.Label(here);
      const Id result = action(Word(space, where), space, parameters);
      out_.Emit(result != 0 ? OpReturnValue : OpReturn, 0, result != 0 ? Ids{result} : Ids{});
      out_.Label(further);
    }
  });
}

Address Memory::Offset(const Address& address, uint32_t bytes) {
  return {out_.WithConstant(OpIAdd, address.value, bytes), address.spaces,
          AlignmentAfter(address.alignment, bytes), address.is_volatile};
}

Address Memory::Element(const Address& address, Id index, uint32_t stride) {
  return {out_.Binary(OpIAdd, address.value, out_.WithConstant(OpIMul, index, stride)),
          address.spaces, AlignmentAfter(address.alignment, stride), address.is_volatile};
}

Id Memory::LoadBits(const Address& address, uint32_t bits) {
  if (bits > 32 || (bits > 8 && bits > address.alignment * 8)) {
    const Id low = LoadBits(address, bits / 2);
    const Id high = LoadBits(Offset(address, bits / 16), bits / 2);
    const Id pair = out_.Construct(out_.Vector(out_.TypeOf(low), 2), {low, high});
    return out_.Bitcast(out_.Int(bits), pair);
  }
  const Id word = OnWord(address.is_volatile ? "load_volatile_word" : "load_word", address, {},
                         [&](Id pointer, Space space, const Ids&) {
                           return out_.Load(pointer, address.is_volatile && IsShared(space));
                         });
  if (bits == 32 || address.alignment >= 4) return out_.Resize(word, bits);
  const Id shift = out_.WithConstant(OpIMul, out_.WithConstant(OpBitwiseAnd, address.value, 3), 8);
  return out_.Resize(out_.Binary(OpShiftRightLogical, word, shift), bits);
}

void Memory::StoreBits(const Address& address, Id value) {
  Address target = address;
  target.spaces &= ~Only(kConstant);
  if (target.spaces == 0) return;
  const uint32_t bits = out_.Bits(out_.TypeOf(value));
  if (bits > 32 || (bits > 8 && bits > target.alignment * 8)) {
    const Id pair = out_.Bitcast(out_.Vector(out_.Int(bits / 2), 2), value);
    StoreBits(target, out_.Extract(pair, 0));
    const Id high = out_.Extract(pair, 1);
    StoreBits(Offset(target, bits / 16), high);
  } else if (bits < 32) {
    StoreNarrow(target, value);
  } else {
    OnWord(target.is_volatile ? "store_volatile_word" : "store_word", target, {value},
           [&](Id pointer, Space space, const Ids& operands) {
             out_.Store(pointer, operands[0], target.is_volatile && IsShared(space));
             return Id{0};
           });
  }
}

void Memory::StoreNarrow(const Address& address, Id value) {
  const uint32_t bits = out_.Bits(out_.TypeOf(value));
  const auto merge = [&](Id pointer, Space space, const Ids& operands) {
    const Id ones = operands[0];
    const Id kept = operands[1];
    if (space == kPrivate) {
      const Id cleared = out_.Binary(OpBitwiseAnd, out_.Load(pointer), kept);
      out_.Store(pointer, out_.Binary(OpBitwiseOr, cleared, ones));
    } else {
      // The new ones are not cleared first, so invocations that store the same value do not clash.
      out_.Emit(OpAtomicAnd, out_.TypeOf(ones),
                {pointer, Scope(space), out_.U32(0), out_.Binary(OpBitwiseOr, kept, ones)});
      out_.Emit(OpAtomicOr, out_.TypeOf(ones), {pointer, Scope(space), out_.U32(0), ones});
    }
    return Id{0};
  };
  out_.Call(bits == 8 ? "store_byte" : "store_short", {address.spaces},
            {address.value, out_.Resize(value, 32)}, [&](const Ids& parameters) {
              out_.Name(parameters[0], "address");
              out_.Name(parameters[1], "value");
              const Id byte = out_.WithConstant(OpBitwiseAnd, parameters[0], 3);
              const Id shift = out_.WithConstant(OpIMul, byte, 8);
              const Id ones = out_.Binary(OpShiftLeftLogical, parameters[1], shift);
              const Id mask = out_.Binary(OpShiftLeftLogical, out_.U32((1U << bits) - 1), shift);
              const Id kept = out_.Emit(OpNot, out_.TypeOf(mask), {mask});
              OnWord("merge_word", {parameters[0], address.spaces, 1}, {ones, kept}, merge);
              return Id{0};
            });
}

Id Memory::Load(const Address& address, Id type) {
  const Shape& shape = in_.shape(type);
  const Id lowered = types_.Lower(type);
  if (in_.failed()) return out_.Null(lowered);
  if (IsAggregate(shape)) {
    return out_.Call("load_aggregate",
                     {type, address.spaces, address.alignment, address.is_volatile},
                     {address.value}, [&](const Ids& parameters) {
                       out_.Name(parameters[0], "address");
                       return LoadAggregate(address.At(parameters[0]), type);
                     });
  }
  if (shape.kind == Shape::kBool) {
    const Id byte = LoadBits(address, 8);
    return out_.Compare(OpINotEqual, byte, out_.Null(out_.TypeOf(byte)));
  }
  // The upper half of a 64-bit pointer is zero.
  if (shape.kind == Shape::kPointer || shape.kind == Shape::kHandle) return LoadBits(address, 32);
  if (shape.kind != Shape::kVector || FillsWords(shape, address)) {
    return out_.Bitcast(lowered, LoadBits(address, shape.size * 8));
  }
  Ids quads;
  Ids lanes;
  for (uint32_t i = 0; i < shape.count; ++i) {
    lanes.push_back(Load(Offset(address, i * in_.shape(shape.element).size), shape.element));
    if (shape.wide() && lanes.size() == 4) {
      quads.push_back(out_.Construct(out_[lowered][0], lanes));
      lanes.clear();
    }
  }
  return out_.Construct(lowered, shape.wide() ? quads : lanes);
}

Id Memory::LoadAggregate(const Address& address, Id type) {
  const Shape& shape = in_.shape(type);
  if (shape.kind == Shape::kStruct) {
    Ids members;
    for (size_t i = 0; i < shape.members.size(); ++i) {
      members.push_back(Load(Offset(address, shape.offsets[i]), shape.members[i]));
    }
    return out_.Construct(types_.Lower(type), members);
  }
  const Id result = out_.Variable(StorageClass::Function, types_.Lower(type), "result");
  out_.Loop(out_.U32(0), out_.U32(shape.flat_count), out_.U32(1), [&](Id i) {
    const Id element = shape.flat_element;
    const Id value = Load(Element(address, i, in_.shape(element).size), element);
    out_.Store(out_.Chain(result, {i}), value);
  });
  return out_.Load(result);
}

void Memory::Store(const Address& address, Id type, Id value) {
  const Shape& shape = in_.shape(type);
  if (in_.failed()) return;
  if (IsAggregate(shape)) {
    out_.Call("store_aggregate", {type, address.spaces, address.alignment, address.is_volatile},
              {address.value, value}, [&](const Ids& parameters) {
                out_.Name(parameters[0], "address");
                out_.Name(parameters[1], "value");
                StoreAggregate(address.At(parameters[0]), type, parameters[1]);
                return Id{0};
              });
  } else if (shape.kind == Shape::kBool) {
    const Id one = out_.Constant(out_.Int(8), 1);
    StoreBits(address, out_.Select(value, one, out_.Null(out_.TypeOf(one))));
  } else if (shape.kind == Shape::kPointer || shape.kind == Shape::kHandle) {
    StoreBits(address, value);
    if (shape.size == 8) StoreBits(Offset(address, 4), out_.U32(0));
  } else if (shape.kind != Shape::kVector || FillsWords(shape, address)) {
    StoreBits(address, out_.Bitcast(out_.Int(shape.size * 8), value));
  } else {
    for (uint32_t i = 0; i < shape.count; ++i) {
      const Id lane = out_.Extract(shape.wide() ? out_.Extract(value, i / 4) : value, i % 4);
      Store(Offset(address, i * in_.shape(shape.element).size), shape.element, lane);
    }
  }
}

void Memory::StoreAggregate(const Address& address, Id type, Id value) {
  const Shape& shape = in_.shape(type);
  for (uint32_t i = 0; i < shape.members.size(); ++i) {
    const Id member = out_.Extract(value, i);
    Store(Offset(address, shape.offsets[i]), shape.members[i], member);
  }
  if (shape.kind == Shape::kStruct) return;
  const Id elements = out_.Variable(StorageClass::Function, out_.TypeOf(value), "elements");
  out_.Store(elements, value);
  out_.Loop(out_.U32(0), out_.U32(shape.flat_count), out_.U32(1), [&](Id i) {
    const Id element = out_.Load(out_.Chain(elements, {i}));
    Store(Element(address, i, in_.shape(shape.flat_element).size), shape.flat_element, element);
  });
}

void Memory::Copy(const Address& target, const Address& source, Id size) {
  const uint32_t unit = AlignmentAfter(target.alignment | source.alignment,
                                       static_cast<uint32_t>(out_.ValueOf(size).value_or(1)));
  out_.Call(source.spaces != 0 ? "copy_memory" : "clear_memory",
            {target.spaces, source.spaces, unit, target.is_volatile, source.is_volatile},
            {target.value, source.value, size}, [&](const Ids& parameters) {
              out_.Name(parameters[0], "destination");
              out_.Name(parameters[1], "source");
              out_.Name(parameters[2], "size");
              out_.Loop(out_.U32(0), parameters[2], out_.U32(unit), [&](Id i) {
                const Address from = {out_.Binary(OpIAdd, parameters[1], i), source.spaces, unit,
                                      source.is_volatile};
                const Id value =
                    source.spaces != 0 ? LoadBits(from, unit * 8) : out_.Null(out_.Int(unit * 8));
                StoreBits({out_.Binary(OpIAdd, parameters[0], i), target.spaces, unit,
                           target.is_volatile},
                          value);
              });
              return Id{0};
            });
}

}  // namespace spv2wgsl::legalize::kernel
