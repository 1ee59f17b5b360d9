// Turns a function's blocks, in structured order, into nested statements.
//
// `cfg::Graph` says what the control flow is: constructs, arms, cases and the kind of each edge.
// This class only chooses the WGSL for each. A loop, an arm or a case is a region: a run of
// positions that becomes one list of statements. Running off its end leads to its `follow`, so an
// edge to there needs no statement. Any other edge gets what its kind calls for: `break`,
// `continue`, or else a guard. For a guard the edge sets a flag, and what lies between it and its
// target is skipped.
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
  // Where the statements of an open region's current block or construct begin.
  struct Frame {
    Region region;
    wgsl::Block* block;
    wgsl::Stmt* before;
    bool is_loop;
  };
  // The innermost `loop` statement.
  struct Loop {
    cfg::ConstructIndex construct = cfg::kWholeFunction;
    bool broke = false;
    bool continued = false;
    bool in_continuing = false;
  };
  // How WGSL takes an edge.
  enum class Way : uint8_t {
    kRunOn,     // With no statement.
    kContinue,  // `continue`.
    kBreak,     // `break`.
    kEscape,    // A flag and `break`, and after the `switch` a test of the flag.
    kSkip,      // A flag, and guards as far as the target.
  };

  void EmitRegion(Region region, bool is_loop = false);
  // Each returns the position after what it emitted.
  Position EmitBlock(Position at, Region region);
  Position EmitLoop(cfg::ConstructIndex index);
  Position EmitIf(Position at, Region region);
  Position EmitSwitch(cfg::ConstructIndex index, Region region);

  void EmitExit(const Instruction& terminator, bool is_last);
  void EmitLatch(Position at);
  void EmitArm(wgsl::Block& block, Position from, const cfg::Edge& edge, Region arm);
  void EmitFallthroughChain(const cfg::Construct& construct, const Expr* selector,
                            std::span<const cfg::Case> chain, std::span<const SwitchCase> labels);
  void Branch(Position from, const cfg::Edge& edge, Position natural);
  void Take(const cfg::Edge& edge, Way way);
  const Expr* FlagFor(const cfg::Edge& edge);

  // How to take `edge` from a place where control would not run on to its target.
  Way WayOf(const cfg::Edge& edge) const;
  // Where control goes from just before `position` if no statement sends it elsewhere.
  Position Natural(Position position, Region region) const;
  // Whether the rest of `region` should be the other arm of the fork at `at`.
  bool ShouldNestRest(Position at, Region region) const;

  Body& body_;
  wgsl::Builder& builder_;
  const cfg::Graph& graph_;
  Phis phis_;
  absl::InlinedVector<const Expr*, 4> flags_;  // By position: set while control is going there.
  absl::InlinedVector<Frame, 4> frames_;
  std::vector<Position> skipping_;     // Targets whose flags may be set here.
  const cfg::Edge* escape_ = nullptr;  // A loop break that has left the innermost `switch`.
  Loop loop_;
  cfg::ConstructIndex breakable_ = cfg::kWholeFunction;  // What a `break` would leave.
  uint32_t nested_rests_ = 0;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_FUNCTION_EMITTER_H_
