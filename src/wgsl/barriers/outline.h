// What the uniformity analysis must know of a statement before it walks into it. Statements are
// numbered in written order, so that each holds a range of positions.
#ifndef SPV2WGSL_WGSL_BARRIERS_OUTLINE_H_
#define SPV2WGSL_WGSL_BARRIERS_OUTLINE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "wgsl/ast.h"

namespace spv2wgsl::wgsl {

// The functions that hold a barrier, or call one that does.
using SynchronizingFunctions = absl::flat_hash_set<const Function*>;

// Whether `expr` itself is a barrier or a call that reaches one.
bool IsSynchronizingCall(const Expr* expr, const SynchronizingFunctions& functions);
// Whether it or an operand is.
bool HoldsSynchronizingCall(const Expr* expr, const SynchronizingFunctions& functions);

// Whether an invocation that should not evaluate `expr` may do so all the same: it writes nothing,
// races with nothing and cannot loop.
bool IsHarmless(const Expr* expr);

class Outline {
 public:
  enum Jump : uint8_t { kBreaks = 1, kContinues = 2, kReturns = 4 };
  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  // Sets each statement's `position`.
  Outline(Function& function, const SynchronizingFunctions& functions);

  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }
  Range RangeOf(const Stmt* stmt) const { return {stmt->position, entries_[stmt->position].end}; }
  Range RangeOf(const Block& block) const;

  bool Synchronizes(const Stmt* stmt) const { return entries_[stmt->position].synchronizes; }
  bool Synchronizes(const Block& block) const;
  // The kinds of jump that leave `stmt`.
  uint8_t Jumps(const Stmt* stmt) const { return entries_[stmt->position].jumps; }
  // The arms of an `if` or a `switch`; those that synchronize come last.
  absl::InlinedVector<Block*, 2> Arms(Stmt* stmt) const;

  // The indices of the locals and pointer parameters that `stmt` may write, with repeats.
  std::span<const uint32_t> Writes(const Stmt* stmt) const;
  // Whether `local` has one assignment, which runs before each read.
  bool IsValue(const Symbol* local) const {
    return local->kind == SymbolKind::kValue && lives_[local->index].writes == 1;
  }
  // Whether no value of `local` enters or leaves `range`.
  bool Confines(Range range, const Symbol* local) const;

 private:
  struct Entry {
    uint32_t end = 0;
    Range writes;
    uint8_t jumps = 0;
    bool synchronizes = false;
  };
  struct Life {
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    uint32_t writes = 0;
    const Block* first_stored_in = nullptr;  // Set if its first mention assigns all of it.
  };

  Entry Survey(Block& block);
  void Mention(const Expr* expr, uint32_t position);
  void NoteWrite(const Expr* reference);

  const SynchronizingFunctions& functions_;
  std::vector<Entry> entries_;
  std::vector<Life> lives_;
  std::vector<uint32_t> writes_;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_OUTLINE_H_
