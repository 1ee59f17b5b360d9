#include "legalize/memory/accessor.h"

#include <bit>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "spirv/classes.h"

namespace spv2wgsl::legalize::memory {
namespace {

using spirv::Word;
using enum spv::Op;
using Kind = Layout::Kind;

uint32_t AlignmentAfter(uint32_t alignment, uint32_t offset) {
  return 1U << std::countr_zero(alignment | offset | 4U);
}

size_t First(MemorySet memories) {
  return memories == 0 ? 0 : static_cast<size_t>(std::countr_zero(memories));
}

// Whether a number is moved as its two halves.
bool IsSplit(const Address& address, uint32_t bits) {
  return bits > 32 || (bits > 8 && bits > address.alignment * 8);
}

}  // namespace

Accessor::Accessor(Builder& out, AddressFormat format)
    : out_(out),
      format_(std::move(format)),
      identity_(out.NewId()),
      arrays_(format_.memories.size()) {
  for (size_t i = 0; i < format_.memories.size(); ++i) {
    if (format_.memories[i].sharing != Sharing::kReadOnly) writable_ |= 1U << i;
    if (IsShared(format_.memories[i].sharing)) shared_ |= 1U << i;
  }
}

Id Accessor::Call(std::string_view name, Ids variant, const Ids& arguments,
                  const std::function<Id(const Ids&)>& body) {
  variant.push_back(identity_);
  return out_.Call(name, variant, arguments, body);
}

Ids Accessor::Variant(const Address& address, const Layout& layout) {
  const auto next = static_cast<uint32_t>(layout_numbers_.size());
  const uint32_t number = layout_numbers_.try_emplace(&layout, next).first->second;
  return {number, address.memories, address.alignment, address.is_volatile};
}

// Addresses.

Id Accessor::AddressConstant(uint64_t value) {
  return out_.Constant(out_.Int(format_.address_bits), value);
}

Address Accessor::Offset(const Address& address, uint32_t bytes) {
  return {out_.WithConstant(OpIAdd, address.value, bytes), address.memories,
          AlignmentAfter(address.alignment, bytes), address.is_volatile};
}

Address Accessor::Element(const Address& address, Id index, uint32_t stride) {
  const Id bytes = out_.WithConstant(OpIMul, out_.Resize(index, format_.address_bits), stride);
  return {out_.Binary(OpIAdd, address.value, bytes), address.memories,
          AlignmentAfter(address.alignment, stride), address.is_volatile};
}

// Words.

Id Accessor::WordPointer(size_t memory, Id address) {
  const Memory& range = format_.memories[memory];
  if (arrays_[memory].variable == 0) arrays_[memory] = range.declare();
  // No array of WebGPU's holds 4 GiB.
  Id offset = out_.Resize(address, 32);
  if (const auto first = static_cast<uint32_t>(range.first_address); first != 0) {
    const bool is_aligned = std::has_single_bit(range.size) && first % range.size == 0;
    offset = is_aligned ? out_.WithConstant(OpBitwiseAnd, offset, range.size - 1)
                        : out_.WithConstant(OpISub, offset, first);
  }
  Ids path = arrays_[memory].path;
  path.push_back(out_.WithConstant(OpShiftRightLogical, offset, 2));
  return out_.Chain(arrays_[memory].variable, path);
}

Id Accessor::OnWord(std::string_view name, const Address& address, const Ids& operands,
                    const WordAction& action) {
  const auto act = [&](size_t memory, Id where, const Ids& given) {
    return action(WordPointer(memory, where), format_.memories[memory], given);
  };
  if (std::popcount(address.memories) <= 1) {
    return act(First(address.memories), address.value, operands);
  }
  Ids arguments = operands;
  arguments.push_back(address.value);
  return Call(name, {address.memories}, arguments, [&](Ids parameters) {
    const Id where = parameters.back();
    out_.Name(where, "address");
    parameters.pop_back();
    for (MemorySet rest = address.memories;;) {
      const size_t memory = First(rest);
      rest &= rest - 1;
      if (rest == 0) return act(memory, where, parameters);
      const Id next = AddressConstant(format_.memories[First(rest)].first_address);
      out_.ReturnIf(out_.Compare(OpULessThan, where, next),
                    [&] { return act(memory, where, parameters); });
    }
  });
}

MemorySet Accessor::SharedAmong(MemorySet memories) const { return memories & shared_; }

Id Accessor::Update(const Address& address, const Atomic& atomic, const Ids& values) {
  const Address target = {address.value, SharedAmong(address.memories), 4};
  const uint32_t scope = Word(atomic.order.scope);
  const uint32_t semantics = atomic.order.semantics();
  std::string name = "generic_" + std::string(spirv::NameOf(atomic.op).substr(2));
  if (!atomic.order.relaxed()) absl::StrAppend(&name, "_", scope, "_", semantics);
  const auto apply = [&](Id pointer, const Memory& memory, const Ids& given) {
    return WriteAtomic(out_, atomic, pointer, memory.sharing, given);
  };
  if (!spirv::IsFloatAtomic(atomic.op)) return OnWord(name, target, values, apply);
  return Call("update_float", {Word(atomic.op), target.memories, scope, semantics},
              {values[0], target.value}, [&](const Ids& parameters) {
                return OnWord(name, target.At(parameters[1]), {parameters[0]}, apply);
              });
}

// Integers.

Id Accessor::LoadBits(const Address& address, uint32_t bits) {
  if (IsSplit(address, bits)) {
    const Id low = LoadBits(address, bits / 2);
    const Id high = LoadBits(Offset(address, bits / 16), bits / 2);
    const Id pair = out_.Construct(out_.VectorType(out_.TypeId(low), 2), {low, high});
    return out_.Bitcast(out_.Int(bits), pair);
  }
  const auto load = [&](Id pointer, const Memory& memory, const Ids&) {
    if (memory.is_atomic) return WriteAtomic(out_, {OpAtomicLoad}, pointer, memory.sharing, {});
    return out_.Load(pointer, address.is_volatile && IsShared(memory.sharing));
  };
  const Id word =
      OnWord(address.is_volatile ? "load_volatile_word" : "load_word", address, {}, load);
  if (bits == 32 || address.alignment >= 4) return out_.Resize(word, bits);
  const Id byte = out_.WithConstant(OpBitwiseAnd, out_.Resize(address.value, 32), 3);
  const Id shift = out_.WithConstant(OpIMul, byte, 8);
  return out_.Resize(out_.Binary(OpShiftRightLogical, word, shift), bits);
}

void Accessor::StoreBits(const Address& address, Id value) {
  Address target = address;
  target.memories &= writable_;
  if (target.memories == 0) return;
  const uint32_t bits = out_.Bits(out_.TypeId(value));
  if (IsSplit(target, bits)) {
    const Id pair = out_.Bitcast(out_.VectorType(out_.Int(bits / 2), 2), value);
    StoreBits(target, out_.Extract(pair, 0));
    const Id high = out_.Extract(pair, 1);
    StoreBits(Offset(target, bits / 16), high);
    return;
  }
  if (bits < 32) return StoreNarrow(target, value);
  const auto store = [&](Id pointer, const Memory& memory, const Ids& word) {
    if (memory.is_atomic) return WriteAtomic(out_, {OpAtomicStore}, pointer, memory.sharing, word);
    out_.Store(pointer, word[0], target.is_volatile && IsShared(memory.sharing));
    return Id{0};
  };
  OnWord(target.is_volatile ? "store_volatile_word" : "store_word", target, {value}, store);
}

void Accessor::StoreNarrow(const Address& address, Id value) {
  const uint32_t bits = out_.Bits(out_.TypeId(value));
  const auto merge = [&](Id pointer, const Memory& memory, const Ids& operands) {
    const Id ones = operands[0];
    const Id kept = operands[1];
    if (IsShared(memory.sharing)) {
      // The new ones are not cleared first, so invocations that store the same value do not clash.
      const Id not_cleared = out_.Binary(OpBitwiseOr, kept, ones);
      WriteAtomic(out_, {OpAtomicAnd}, pointer, memory.sharing, {not_cleared});
      WriteAtomic(out_, {OpAtomicOr}, pointer, memory.sharing, {ones});
    } else {
      const Id cleared = out_.Binary(OpBitwiseAnd, out_.Load(pointer), kept);
      out_.Store(pointer, out_.Binary(OpBitwiseOr, cleared, ones));
    }
    return Id{0};
  };
  Call(bits == 8 ? "store_byte" : "store_short", {address.memories},
       {address.value, out_.Resize(value, 32)}, [&](const Ids& parameters) {
         out_.Name(parameters[0], "address");
         out_.Name(parameters[1], "value");
         const Id byte = out_.WithConstant(OpBitwiseAnd, out_.Resize(parameters[0], 32), 3);
         const Id shift = out_.WithConstant(OpIMul, byte, 8);
         const Id ones = out_.Binary(OpShiftLeftLogical, parameters[1], shift);
         const Id mask = out_.Binary(OpShiftLeftLogical, out_.Uint((1U << bits) - 1), shift);
         const Id kept = out_.Emit(OpNot, out_.TypeId(mask), {mask});
         OnWord("merge_word", {parameters[0], address.memories, 1}, {ones, kept}, merge);
         return Id{0};
       });
}

// Values of any type.

Id Accessor::Load(const Address& address, const Layout& layout) {
  switch (layout.kind) {
    case Kind::kNumber:
      return out_.Bitcast(layout.type, LoadBits(address, out_.Bits(layout.type)));
    case Kind::kBool: {
      const Id bits = LoadBits(address, layout.size * 8);
      return out_.Compare(OpINotEqual, bits, out_.Null(out_.TypeId(bits)));
    }
    case Kind::kVector:
      return LoadVector(address, layout);
    case Kind::kArray:
    case Kind::kStruct:
      break;
  }
  return Call("load_aggregate", Variant(address, layout), {address.value},
              [&](const Ids& parameters) {
                out_.Name(parameters[0], "address");
                return LoadAggregate(address.At(parameters[0]), layout);
              });
}

void Accessor::Store(const Address& address, const Layout& layout, Id value) {
  switch (layout.kind) {
    case Kind::kNumber: {
      const uint32_t bits = out_.Bits(layout.type);
      StoreBits(address, out_.Bitcast(out_.Int(bits), value));
      if (layout.size * 8 > bits) {
        const Id zero = out_.Null(out_.Int(bits));
        StoreBits(Offset(address, bits / 8), zero);
      }
      return;
    }
    case Kind::kBool: {
      const Id one = out_.Constant(out_.Int(layout.size * 8), 1);
      return StoreBits(address, out_.Select(value, one, out_.Null(out_.TypeId(one))));
    }
    case Kind::kVector:
      return StoreVector(address, layout, value);
    case Kind::kArray:
    case Kind::kStruct:
      break;
  }
  Call("store_aggregate", Variant(address, layout), {address.value, value},
       [&](const Ids& parameters) {
         out_.Name(parameters[0], "address");
         out_.Name(parameters[1], "value");
         StoreAggregate(address.At(parameters[0]), layout, parameters[1]);
         return Id{0};
       });
}

// A vector of narrow lanes that fills whole words is moved as those words.
bool Accessor::FillsWords(const Address& address, const Layout& vector) const {
  const uint32_t bits = out_.Bits(vector.type);
  return bits != 0 && bits < 32 && vector.stride * 8 == bits && bits * vector.count % 32 == 0 &&
         address.alignment >= 4;
}

Id Accessor::LoadVector(const Address& address, const Layout& layout) {
  if (FillsWords(address, layout)) {
    return out_.Bitcast(layout.type, LoadBits(address, layout.count * layout.stride * 8));
  }
  const bool is_grouped = out_[layout.type].op == OpTypeArray;
  const Id group = is_grouped ? out_.Part(layout.type) : layout.type;
  Ids groups;
  Ids lanes;
  for (uint32_t i = 0; i < layout.count; ++i) {
    lanes.push_back(Load(Offset(address, i * layout.stride), *layout.element));
    if (lanes.size() == out_.Lanes(group)) {
      groups.push_back(out_.Construct(group, std::exchange(lanes, {})));
    }
  }
  return out_.Construct(layout.type, groups);
}

void Accessor::StoreVector(const Address& address, const Layout& layout, Id value) {
  if (FillsWords(address, layout)) {
    return StoreBits(address, out_.Bitcast(out_.Int(layout.count * layout.stride * 8), value));
  }
  const bool is_grouped = out_[layout.type].op == OpTypeArray;
  const uint32_t lanes = is_grouped ? out_.Lanes(out_.Part(layout.type)) : layout.count;
  for (uint32_t i = 0; i < layout.count; ++i) {
    const Id lane = out_.Extract(is_grouped ? out_.Extract(value, i / lanes) : value, i % lanes);
    Store(Offset(address, i * layout.stride), *layout.element, lane);
  }
}

Id Accessor::LoadAggregate(const Address& address, const Layout& layout) {
  if (layout.kind == Kind::kStruct) {
    Ids members;
    for (const Layout::Member& member : layout.members) {
      members.push_back(Load(Offset(address, member.offset), *member.layout));
    }
    return out_.Construct(layout.type, members);
  }
  const Id result = out_.LocalVariable(layout.type, "result");
  out_.Repeat(layout.count, [&](Id i) {
    const Id value = Load(Element(address, i, layout.stride), *layout.element);
    out_.Store(out_.Chain(result, {i}), value);
  });
  return out_.Load(result);
}

void Accessor::StoreAggregate(const Address& address, const Layout& layout, Id value) {
  if (layout.kind == Kind::kStruct) {
    for (uint32_t i = 0; i < layout.members.size(); ++i) {
      const Id member = out_.Extract(value, i);
      Store(Offset(address, layout.members[i].offset), *layout.members[i].layout, member);
    }
    return;
  }
  const Id elements = out_.LocalVariable(layout.type, "elements");
  out_.Store(elements, value);
  out_.Repeat(layout.count, [&](Id i) {
    const Id element = out_.Load(out_.Chain(elements, {i}));
    Store(Element(address, i, layout.stride), *layout.element, element);
  });
}

// Ranges of bytes.

void Accessor::Copy(const Address& target, const Address& source, Id size) {
  const uint32_t unit = AlignmentAfter(target.alignment | source.alignment,
                                       static_cast<uint32_t>(out_.ValueOf(size).value_or(1)));
  const bool clears = source.memories == 0;
  Call(clears ? "clear_memory" : "copy_memory",
       {target.memories, source.memories, unit, target.is_volatile, source.is_volatile},
       {target.value, source.value, size}, [&](const Ids& parameters) {
         out_.Name(parameters[0], "destination");
         out_.Name(parameters[1], "source");
         out_.Name(parameters[2], "size");
         const Id first = AddressConstant(0);
         out_.Loop(first, parameters[2], AddressConstant(unit), [&](Id i) {
           const auto at = [&](const Address& whole, Id start) {
             return Address{out_.Binary(OpIAdd, start, i), whole.memories, unit, whole.is_volatile};
           };
           const Id value = clears ? out_.Null(out_.Int(unit * 8))
                                   : LoadBits(at(source, parameters[1]), unit * 8);
           StoreBits(at(target, parameters[0]), value);
         });
         return Id{0};
       });
}

void Accessor::Clear(const Address& target, Id size) {
  Copy(target, {.value = AddressConstant(0), .memories = 0, .alignment = 4}, size);
}

}  // namespace spv2wgsl::legalize::memory
