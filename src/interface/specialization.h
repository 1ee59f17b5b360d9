// Which specialization constants stay open as overrides, and the values of those that do not.
//
// An override can size a workgroup and the outer array of a workgroup variable. A constant that
// sizes anything else is fixed, everywhere, so that its uses agree with the size.
//
//   shared float tile[N];    ->    override N = 8u; var<workgroup> tile: array<f32, N>;
//   float local[M];          ->    const M = 4u; var local: array<f32, 4>;
#ifndef SPV2WGSL_INTERFACE_SPECIALIZATION_H_
#define SPV2WGSL_INTERFACE_SPECIALIZATION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "interface/environment.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {

class Specialization {
 public:
  Specialization(Environment& env, const Usage& usage);

  // The bits of a scalar constant, with each open constant at its default.
  std::optional<uint64_t> Evaluate(Id id) const;
  // Whether a constant depends on an override.
  bool IsOpen(Id id) const;
  // Whether a size depends on this constant, which must therefore be an override-expression.
  bool IsSize(Id id) const;
  // The three constants that give an entry point's workgroup size, or zeros if literals do.
  std::array<Id, 3> WorkgroupSizeIds(const spirv::EntryPoint& entry) const;

  // The specialization constants and what is made from them, in the module's order.
  std::span<const Id> constants() const { return order_; }

  // The constants with a SpecId that `id` is computed from, in the module's order.
  std::vector<Id> SourcesOf(Id id) const;

 private:
  struct Constant {
    std::optional<uint64_t> bits;
    bool open = false;
    bool expressible = true;  // As an override-expression.
    bool fixed = false;
    bool size = false;
    bool disputed = false;  // Another with its SpecId has another type or default.
  };

  void Add(const spirv::Instruction& inst);
  void ApplyOptions();
  void FindDisputedIds();
  void FindSizes(const Usage& usage);
  void MarkClosure(Id id, bool Constant::*flag);
  // The constant that an extraction from a constant composite names, or `id`.
  Id Forward(Id id) const;
  std::span<const Id> OperandsOf(Id id) const;

  Environment& env_;
  const spirv::Module& module_;
  absl::flat_hash_map<Id, Constant> constants_;
  std::vector<Id> order_;
  Id workgroup_size_ = 0;
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_SPECIALIZATION_H_
