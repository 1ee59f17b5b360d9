// Turns a function's blocks, in structured order, into nested statements.
//
// A region is a run of positions that becomes one list of statements. Running off its end leads to
// its `follow`, so a branch there needs no statement. Other branches are `break`, `continue`, or
// else a guard: the branch sets a flag, and what lies between it and its target is skipped.
//
//   if a { if b { goto merge } X }    ->    if a { if b { skip = true; } if !skip { X } }
//
// Recursion follows the nesting of constructs, which `Limits::control_flow_depth` bounds.
#ifndef SPV2WGSL_EMIT_FUNCTION_EMITTER_H_
#define SPV2WGSL_EMIT_FUNCTION_EMITTER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "cfg/graph.h"
#include "emit/body.h"
#include "emit/phis.h"
#include "emit/switch_cases.h"

namespace spv2wgsl::emit {

class FunctionEmitter {
 public:
  FunctionEmitter(Body& body, const cfg::Graph& graph);

  // Appends the function's statements to the current block.
  void Emit();

 private:
  using Position = cfg::Position;

  struct Region {
    Position begin;
    Position end;
    Position follow;
  };
  // What is known of a position's incoming forward edges.
  struct Facts {
    Position first_source = cfg::kNowhere;
    Position last_source = 0;
    Position next_reachable = 0;  // This position or a later one.
    const Expr* flag = nullptr;   // Set while control is skipping to here.
  };
  // Where the statements of an open region's current block or construct begin.
  struct Frame {
    Region region;
    wgsl::Block* block;
    wgsl::Stmt* before;
    bool is_loop;
  };
  // The innermost loop and switch.
  struct Exits {
    Position header = cfg::kNowhere;
    Position loop_merge = cfg::kNowhere;
    Position continue_target = cfg::kNowhere;
    Position break_target = cfg::kNowhere;
    bool broke = false;
    bool continued = false;
    bool in_continuing = false;
  };

  void EmitRegion(Region region, bool is_loop = false);
  // Each returns the position after what it emitted.
  Position EmitBlock(Position at, Region region);
  Position EmitLoop(Position header);
  Position EmitIf(Position at, Region region);
  Position EmitSwitch(Position at, Region region);

  void EmitExit(const Instruction& terminator, bool is_last);
  void EmitLatch(Position at);
  void EmitArm(wgsl::Block& block, Position from, Position to, Region arm);
  void EmitFallthroughChain(Position from, const Expr* selector, std::span<const SwitchCase> chain,
                            Position merge);
  void Branch(Position from, Position to, Position natural);
  void Jump(Position to, Position natural);
  const Expr* FlagFor(Position to);

  // Where control goes from just before `position` if no statement sends it elsewhere.
  Position Natural(Position position, Region region) const;
  // Whether the rest of `region` should be the other arm of the branch at `at`, whose first arm
  // ends before `rest`.
  bool ShouldNestRest(Position at, Position rest, Region region) const;

  Body& body_;
  wgsl::Builder& builder_;
  const cfg::Graph& graph_;
  Phis phis_;
  absl::InlinedVector<Facts, 4> facts_;
  absl::InlinedVector<Frame, 4> frames_;
  std::vector<Position> skipping_;  // Targets whose flags may be set here.
  std::vector<Position> escaping_;  // Likewise, after the innermost switch.
  Exits exits_;
  uint32_t nested_rests_ = 0;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_FUNCTION_EMITTER_H_
