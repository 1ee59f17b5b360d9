// Describes a translation for the host, in the format of docs/reflection.md.
#ifndef SPV2WGSL_INTERFACE_REFLECTION_H_
#define SPV2WGSL_INTERFACE_REFLECTION_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "interface/environment.h"
#include "interface/resources.h"
#include "interface/stage_io.h"
#include "interface/type_table.h"

namespace spv2wgsl::interface {

struct EntryRecord {
  const wgsl::Function* function = nullptr;
  std::string_view original_name;
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};  // With overrides at their defaults.
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

struct OverrideRecord {
  const wgsl::Symbol* symbol;
  Id constant;
};

// Call it after the writer, which settles names and what is used.
std::string Reflect(const Environment& env, const Specialization& specialization, TypeTable& types,
                    const Resources& resources, std::span<const EntryRecord> entries,
                    std::span<const OverrideRecord> overrides, bool from_kernel);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_REFLECTION_H_
