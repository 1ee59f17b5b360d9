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

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "cfg/graph.h"
#include "interface/environment.h"
#include "spirv/call_graph.h"
#include "target/stages.h"

namespace spv2wgsl::interface {

// Of a variable or a parameter.
using Uses = uint32_t;
enum Use : Uses {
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
  kLoaded = 1 << 11,         // Read by other than an atomic instruction.
  kMeasured = 1 << 12,       // By OpArrayLength.
  kInterpolated = 1 << 13,   // At another place than its own.
  kSplit = 1 << 14,          // Part of a vector is stored, in memory that invocations share.
  kSplitAnywhere = 1 << 15,  // Likewise, by a path that is not known.
  kCoherent = 1 << 16,       // Other workgroups may see its stores while they run.
  kVolatile = 1 << 17,
};

// Of a function and those that it calls.
enum Behavior : uint16_t {
  kKills = 1 << 0,
  kWritesResources = 1 << 1,
  kNeedsPosition = 1 << 2,
  kNeedsLane = 1 << 3,  // The subgroup's size and the index in it.
  kDemotes = 1 << 4,
  kUsesSubgroups = 1 << 5,
  kUsesQuads = 1 << 6,      // It takes a derivative.
  kUsesWorkgroup = 1 << 7,  // Its memory or its barrier.
  kAsksIfHelper = 1 << 8,
  kUsesAtomics = 1 << 9,
  kNeedsCoverage = 1 << 10,
  kHasEffects = 1 << 11,    // It writes memory that outlives it, synchronizes or discards.
  kReadsMemory = 1 << 12,   // Likewise, memory that can change.
  kIsConvergent = 1 << 13,  // Its result depends on which invocations run it.
};

struct FunctionUsage {
  bool IsReached() const { return order != UINT32_MAX; }

  uint32_t order = UINT32_MAX;  // Callees have lower ones.
  uint16_t behavior = 0;
  uint16_t callee_behavior = 0;
  absl::InlinedVector<Id, 12> globals;            // Those that it names itself.
  absl::InlinedVector<Id, 2> passed_inputs;       // With its callees'. See `IsPassedInput`.
  std::vector<std::pair<Id, Uses>> image_access;  // See `EntryUsage`.
};

struct EntryUsage {
  const spirv::EntryPoint* entry = nullptr;
  target::Stage stage = target::Stage::kNone;
  std::vector<Id> globals;  // Sorted.

  // Whether it reads and writes each image, in a module of several entry points.
  absl::flat_hash_map<Id, interface::Uses> image_access;

  bool Uses(Id variable) const;
};

class Usage {
 public:
  // Reports the entry points that WebGPU has no stage for, and leaves them out.
  Usage(Environment& env, std::span<const cfg::Graph> graphs);

  std::span<const EntryUsage> entries() const { return entries_; }
  const FunctionUsage& OfFunction(uint32_t index) const { return functions_[index]; }

  Uses Of(Id root) const { return root < ids_.size() ? ids_[root].use : 0; }
  bool Has(Id root, Uses any) const { return (Of(root) & any) != 0; }
  // Whether a member of an input or output structure is used.
  bool UsesMember(Id variable, uint32_t member) const;
  // Which of kAtomic and kSplit apply to `variable` by way of this member.
  Uses OfMember(Id variable, Id type, uint32_t member) const;
  // Whether a plain load may see what a store or an atomic of the module put in the variable.
  bool CarriesData(Id variable) const;

  // Compute built-ins go to callees as parameters, since WGSL takes a private copy as non-uniform.
  bool IsPassedInput(Id variable) const;

  // The memory semantics of every OpMemoryBarrier together.
  uint32_t fence_semantics() const { return fence_semantics_; }
  bool has_barrier() const { return has_barrier_; }
  std::span<const spirv::Instruction* const> atomics() const { return atomics_; }
  // The offsets of samples, which WGSL wants constant.
  std::span<const Id> sample_offsets() const { return sample_offsets_; }
  // An instruction or variable that asks whether the invocation is a helper, or null.
  const spirv::Instruction* helper_query() const { return helper_query_; }
  bool interpolates() const { return interpolates_; }
  bool demotes() const { return demotes_; }
  // False after recursion or a call of an import has been reported.
  bool is_sound() const { return is_sound_; }
  bool writes_images() const { return writes_images_; }

 private:
  struct IdInfo {
    Id root = 0;     // Of a pointer or a handle; of a sampled image's image.
    Id sampler = 0;  // The root of a sampled image's sampler.
    // Sets of the root's own members. All bits are set where the root is not a structure.
    uint32_t within = UINT32_MAX;  // Those that this pointer may lead into.
    uint32_t members = 0;
    uint32_t loaded_members = 0;
    uint32_t written_members = 0;
    uint32_t last_user = UINT32_MAX;
    Uses use = 0;
  };

  void SelectEntries();
  void ScanEntry(EntryUsage& entry, const spirv::CallGraph& calls);
  void ScanFunction(uint32_t index);
  void Scan(const spirv::Instruction& inst);
  void ScanImage(const spirv::Instruction& inst);
  void ScanCall(const spirv::Instruction& inst);
  void Derive(const spirv::Instruction& inst, Id from);
  void Mark(Id value, Uses use);
  void MarkRoot(Id root, Uses use);
  void MarkPath(Id pointer, Use use, Use anywhere);
  void MarkIfPartOfVector(Id pointer);
  void MarkAccess(Id pointer, Uses use, spv::MemoryAccessMask access = {});
  void ScanExtended(const spirv::Instruction& inst);
  void FindSharedData();
  void FindUnfilteredSamplers();
  IdInfo& Info(Id id) { return ids_[id < ids_.size() ? id : 0]; }

  Environment& env_;
  const spirv::Module& module_;
  std::span<const cfg::Graph> graphs_;
  std::vector<IdInfo> ids_;
  std::vector<FunctionUsage> functions_;
  std::vector<EntryUsage> entries_;
  absl::flat_hash_map<std::tuple<Id, Id, uint32_t>, Uses> member_uses_;
  std::vector<const spirv::Instruction*> atomics_;
  std::vector<Id> sample_offsets_;
  const spirv::Instruction* helper_query_ = nullptr;
  // The roots of each image and sampler that meet without comparison, by function.
  std::vector<absl::flat_hash_set<std::pair<Id, Id>>> pairs_;
  uint32_t scanned_ = 0;
  uint32_t current_ = 0;
  bool in_callee_ = false;
  uint32_t fence_semantics_ = 0;
  bool has_barrier_ = false;
  bool writes_images_ = false;
  bool interpolates_ = false;
  bool demotes_ = false;
  bool is_sound_ = true;
};

inline bool IsResourceStorage(spv::StorageClass storage) {
  return storage == spv::StorageClass::StorageBuffer || storage == spv::StorageClass::Uniform ||
         storage == spv::StorageClass::UniformConstant;
}

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_USAGE_H_
