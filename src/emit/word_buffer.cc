#include "emit/word_buffer.h"

#include <numeric>

#include "emit/integer_widths.h"

namespace spv2wgsl::emit {
namespace {

using wgsl::Op;

// The address divided by `size`, a power of two, rounded down.
const Expr* InUnitsOf(wgsl::Builder& builder, const WordAddress& address, uint32_t size) {
  if (address.scaled == nullptr) return builder.U32(address.offset / size);
  const uint32_t unit = std::min(address.unit, size);
  const Expr* sum = builder.Binary(
      Op::kAdd, builder.Binary(Op::kMultiply, address.scaled, builder.U32(address.unit / unit)),
      builder.U32(address.offset / unit));
  return builder.Binary(Op::kDivide, sum, builder.U32(size / unit));
}

// Which item of `size` bytes the address is, among `count` that lie together.
const Expr* PositionAmong(wgsl::Builder& builder, const WordAddress& address, uint32_t size,
                          uint32_t count) {
  if (address.scaled == nullptr || address.unit >= size * count)
    return builder.U32(address.offset / size % count);
  return builder.Binary(Op::kRemainder, InUnitsOf(builder, address, size), builder.U32(count));
}

const Expr* BitOffset(wgsl::Builder& builder, const WordAddress& address, uint32_t bits) {
  return builder.Binary(Op::kMultiply, PositionAmong(builder, address, bits / 8, 32 / bits),
                        builder.U32(bits));
}

const Expr* ReadWord(Body& body, const WordAddress& address) {
  const Expr* word = WordAt(body, address);
  if (!word->type->Is(TypeKind::kAtomic)) return word;
  return body.builder.Builtin(fn::kAtomicLoad, body.types.U32(), {body.builder.AddressOf(word)});
}

void Update(Body& body, const wgsl::Builtin& builtin, const Expr* word, const Expr* operand) {
  body.Add(wgsl::StmtKind::kEvaluate,
           body.builder.Builtin(builtin, nullptr, {body.builder.AddressOf(word), operand}));
}

void WriteWord(Body& body, const WordAddress& address, const Expr* value) {
  const Expr* word = WordAt(body, address);
  if (word->type->Is(TypeKind::kAtomic)) return Update(body, fn::kAtomicStore, word, value);
  body.Assign(word, value);
}

WordAddress NextWord(WordAddress address) {
  address.offset += 4;
  return address;
}

}  // namespace

WordAddress Advance(wgsl::Builder& builder, WordAddress address, const Expr* index,
                    uint32_t stride) {
  if (index->Is(wgsl::ExprKind::kLiteral)) {
    address.offset += index->bits * stride;
    return address;
  }
  const uint32_t unit = std::gcd(address.unit, stride);
  const Expr* term = builder.Binary(Op::kMultiply, builder.Convert(TypeKind::kU32, index),
                                    builder.U32(stride / unit));
  if (address.scaled != nullptr) {
    term = builder.Binary(
        Op::kAdd, builder.Binary(Op::kMultiply, address.scaled, builder.U32(address.unit / unit)),
        term);
  }
  return {address.buffer, term, unit, address.offset};
}

const Expr* WordAt(Body& body, const WordAddress& address) {
  wgsl::Builder& builder = body.builder;
  const Expr* buffer = address.buffer;
  if (buffer->type->Is(TypeKind::kStruct) && address.scaled != nullptr) {
    // Immediate data has a member for each word.
    ExprList words;
    for (uint32_t i = 0; i < buffer->type->PartCount(); ++i)
      words.push_back(builder.Extract(buffer, i));
    buffer =
        builder.Construct(body.types.Array(body.types.U32(), buffer->type->PartCount()), words);
  }
  if (!buffer->type->Part(0)->Is(TypeKind::kVector))
    return builder.Index(buffer, InUnitsOf(builder, address, 4));
  return builder.Index(builder.Index(buffer, InUnitsOf(builder, address, 16)),
                       PositionAmong(builder, address, 4, 4));
}

const Expr* LoadScalar(Body& body, const WordAddress& address, Numeric type) {
  wgsl::Builder& builder = body.builder;
  const Expr* word = ReadWord(body, address);
  if (type.bits == 64) {
    return builder.Construct(body.types.Vector(TypeKind::kU32, 2),
                             {word, ReadWord(body, NextWord(address))});
  }
  if (type.IsFloat() && type.bits == 16) {
    const Expr* halves =
        builder.Builtin(fn::kUnpack2x16float, body.types.Vector(TypeKind::kF32, 2), {word});
    return builder.Convert(TypeKind::kF16,
                           builder.Index(halves, PositionAmong(builder, address, 2, 2)));
  }
  if (type.IsFloat()) return builder.Bitcast(body.types.F32(), word);
  if (type.is_signed) word = builder.Convert(TypeKind::kI32, word);
  if (type.bits == 32) return word;
  return builder.Builtin(fn::kExtractBits, word->type,
                         {word, BitOffset(builder, address, type.bits), builder.U32(type.bits)});
}

void StoreScalar(Body& body, const WordAddress& address, Numeric type, const Expr* value) {
  wgsl::Builder& builder = body.builder;
  const Type* u32 = body.types.U32();
  if (type.bits == 64) {
    WriteWord(body, address, builder.Extract(value, 0));
    return WriteWord(body, NextWord(address), builder.Extract(value, 1));
  }
  if (type.bits == 32) return WriteWord(body, address, builder.Bitcast(u32, value));
  const Expr* bits = type.IsFloat() ? builder.CallHelper("f16_bits", nullptr, u32, {value})
                                    : Widen(builder, value, type, false);
  const Expr* shift = body.Let(BitOffset(builder, address, type.bits));
  const Expr* mask = builder.Binary(Op::kShiftLeft, builder.U32((1U << type.bits) - 1), shift);
  const Expr* word = WordAt(body, address);
  Update(body, fn::kAtomicAnd, word, builder.Unary(Op::kComplement, mask));
  Update(body, fn::kAtomicOr, word, builder.Binary(Op::kShiftLeft, bits, shift));
}

}  // namespace spv2wgsl::emit
