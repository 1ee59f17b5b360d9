// Scalars at byte offsets in a buffer that is declared as plain words.
//
// The buffer is an array of u32 or of atomic<u32>, or of vec4u if it is uniform. An 8 or 16-bit
// store changes its part of the word with atomics, so that invocations may write side by side.
#ifndef SPV2WGSL_EMIT_WORD_BUFFER_H_
#define SPV2WGSL_EMIT_WORD_BUFFER_H_

#include <cstdint>

#include "emit/body.h"

namespace spv2wgsl::emit {

// The byte `scaled * unit + offset` of `buffer`.
struct WordAddress {
  const Expr* buffer = nullptr;
  const Expr* scaled = nullptr;
  uint32_t unit = 16;  // A power of two.
  uint32_t offset = 0;
};

WordAddress Advance(wgsl::Builder& builder, WordAddress address, const Expr* index,
                    uint32_t stride);

// The word that holds the byte.
const Expr* WordAt(Body& body, const WordAddress& address);

const Expr* LoadScalar(Body& body, const WordAddress& address, Numeric type);
void StoreScalar(Body& body, const WordAddress& address, Numeric type, const Expr* value);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_WORD_BUFFER_H_
