// How the entry points use each variable, found in one walk of the functions that they reach.
//
// SPIR-V leaves to use what WGSL wants declared: whether a buffer is written, which integers are
// atomic, whether a texture is compared. Each pointer and handle is traced to its variable or
// parameter, and a call passes what is known of a parameter on to its argument.
#ifndef SPV2WGSL_INTERFACE_USAGE_H_
#define SPV2WGSL_INTERFACE_USAGE_H_

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "cfg/graph.h"
#include "interface/environment.h"

namespace spv2wgsl::interface {

// Of a variable or a parameter.
enum Use : uint16_t {
  kReferenced = 1 << 0,
  kRead = 1 << 1,
  kWritten = 1 << 2,
  kAtomic = 1 << 3,
  kAtomicAnywhere = 1 << 4,  // Through a parameter, so the path is not known.
  kWhole = 1 << 5,           // Loaded, stored or passed without an index.
  kCompared = 1 << 6,        // By a Dref instruction.
  kSampled = 1 << 7,         // With a sampler, but not compared.
  kBeyond1d = 1 << 8,        // In a way that WGSL's one-dimensional textures do not allow.
  kInCallee = 1 << 9,        // Outside the entry point's own function.
  kUnfiltered = 1 << 10,     // It samples a depth or integer texture, which WebGPU cannot filter.
};

// Of a function and those that it calls.
enum Behavior : uint16_t {
  kKills = 1 << 0,
  kWritesResources = 1 << 1,
  kNeedsPosition = 1 << 2,
  kNeedsLane = 1 << 3,  // The subgroup's size and the index in it.
  kDemotes = 1 << 4,
  kUsesSubgroups = 1 << 5,
  kUsesQuads = 1 << 6,      // It takes a derivative, or asks about helper invocations.
  kUsesWorkgroup = 1 << 7,  // Its memory or its barrier.
};

struct FunctionUsage {
  uint32_t order = UINT32_MAX;  // Callees have lower ones.
  uint8_t traits = 0;           // The `wgsl::Trait`s of a call.
  uint16_t behavior = 0;
  uint16_t callee_behavior = 0;
  absl::InlinedVector<Id, 12> globals;       // Those that it names itself.
  absl::InlinedVector<Id, 2> passed_inputs;  // With its callees'. See `IsPassedInput`.
  absl::InlinedVector<uint32_t, 4> callees;  // As indices of functions.
};

struct EntryUsage {
  const load::EntryPoint* entry = nullptr;
  wgsl::Stage stage = wgsl::Stage::kNone;
  std::vector<Id> globals;  // Sorted.

  bool Uses(Id variable) const;
};

// Variables that meet in a sample or a gather. They are the same for a combined image sampler.
struct SampledPair {
  Id image = 0;
  Id sampler = 0;
  bool compares = false;

  friend auto operator<=>(const SampledPair&, const SampledPair&) = default;
};

class Usage {
 public:
  // Reports the entry points that WebGPU has no stage for, and leaves them out.
  Usage(Environment& env, std::span<const cfg::Graph> graphs);

  std::span<const EntryUsage> entries() const { return entries_; }
  const FunctionUsage& OfFunction(uint32_t index) const { return functions_[index]; }

  uint16_t Of(Id root) const { return root < ids_.size() ? ids_[root].use : 0; }
  bool Has(Id root, uint16_t any) const { return (Of(root) & any) != 0; }
  // Sorted. They are collected only for reflection.
  std::vector<SampledPair> SampledPairs() const;
  // Whether a member of an input or output structure is used.
  bool UsesMember(Id variable, uint32_t member) const;
  // Whether an atomic instruction reaches `variable` by way of this member.
  bool IsAtomicMember(Id variable, Id type, uint32_t member) const;

  // Compute built-ins go to callees as parameters, since WGSL takes a private copy as non-uniform.
  bool IsPassedInput(Id variable) const;

  // The memory semantics of every OpMemoryBarrier together.
  uint32_t fence_semantics() const { return fence_semantics_; }
  bool has_barrier() const { return has_barrier_; }
  bool has_buffer_atomics() const { return has_buffer_atomics_; }
  bool asks_if_helper() const { return asks_if_helper_; }
  // False after recursion or a call of an import has been reported.
  bool is_sound() const { return is_sound_; }
  bool writes_images() const { return writes_images_; }

 private:
  struct IdInfo {
    Id root = 0;     // Of a pointer or a handle; of a sampled image's image.
    Id sampler = 0;  // The root of a sampled image's sampler.
    uint32_t members = 0;
    uint32_t last_user = UINT32_MAX;
    uint16_t use = 0;
  };

  void SelectEntries();
  void WalkCallGraph(uint32_t root);
  void ScanFunction(uint32_t index);
  void Scan(const load::Instruction& inst);
  void ScanImage(const load::Instruction& inst);
  void ScanCall(const load::Instruction& inst);
  void Derive(const load::Instruction& inst, Id from);
  void Mark(Id value, uint16_t use);
  void MarkRoot(Id root, uint16_t use);
  void MarkAtomic(Id pointer);
  void FindUnfilteredSamplers();
  void CollectGlobals(EntryUsage& entry);
  IdInfo& Info(Id id) { return ids_[id < ids_.size() ? id : 0]; }

  Environment& env_;
  const load::Module& module_;
  std::span<const cfg::Graph> graphs_;
  std::vector<IdInfo> ids_;
  std::vector<FunctionUsage> functions_;
  std::vector<EntryUsage> entries_;
  absl::flat_hash_set<std::tuple<Id, Id, uint32_t>> atomic_members_;
  // The roots of each image and sampler that meet, and whether they compare, by function.
  std::vector<absl::flat_hash_set<std::tuple<Id, Id, bool>>> pairs_;
  uint32_t scanned_ = 0;
  uint32_t current_ = 0;
  bool in_callee_ = false;
  uint32_t fence_semantics_ = 0;
  bool has_barrier_ = false;
  bool has_buffer_atomics_ = false;
  bool writes_images_ = false;
  bool asks_if_helper_ = false;
  bool is_sound_ = true;
};

// The value of an OpConstant's first word, or 0.
inline uint32_t ConstantWord(const load::Module& module, Id id) {
  const bool has_value =
      module[id].op == spv::Op::OpConstant || module[id].op == spv::Op::OpSpecConstant;
  return has_value ? module[id][0] : 0;
}

inline bool IsAtomic(spv::Op op) {
  return (op >= spv::Op::OpAtomicLoad && op <= spv::Op::OpAtomicXor) ||
         op == spv::Op::OpAtomicFAddEXT || op == spv::Op::OpAtomicFMinEXT ||
         op == spv::Op::OpAtomicFMaxEXT;
}

// Whether an image instruction has a Dref operand.
inline bool IsComparison(spv::Op op) {
  using spv::Op;
  return op == Op::OpImageSampleDrefImplicitLod || op == Op::OpImageSampleDrefExplicitLod ||
         op == Op::OpImageSampleProjDrefImplicitLod || op == Op::OpImageSampleProjDrefExplicitLod ||
         op == Op::OpImageDrefGather;
}

inline bool IsSubgroupOperation(spv::Op op) {
  return (op >= spv::Op::OpGroupNonUniformElect && op <= spv::Op::OpGroupNonUniformQuadSwap) ||
         (op >= spv::Op::OpSubgroupBallotKHR && op <= spv::Op::OpSubgroupReadInvocationKHR);
}

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_USAGE_H_
