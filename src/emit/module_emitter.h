// Builds the WGSL tree for a legalized module: its entry points, and all that they reach.
#ifndef SPV2WGSL_EMIT_MODULE_EMITTER_H_
#define SPV2WGSL_EMIT_MODULE_EMITTER_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emit/body.h"
#include "emit/context.h"

namespace spv2wgsl::emit {

class ModuleEmitter {
 public:
  ModuleEmitter(interface::Environment& env, std::span<const cfg::Graph> graphs)
      : context_(env, graphs) {}

  // Problems go to the diagnostics. After an error the tree must not be used.
  void Emit();

  bool has_barrier() const { return context_.usage.has_barrier(); }

  // Call it after the writer.
  std::string Reflect(bool from_kernel);

 private:
  void EmitEntryPoint(const interface::EntryUsage& entry, wgsl::Function& function);
  void EmitInstance(const Instance& instance);
  void EmitBody(Body& body, uint32_t source);

  Context context_;
  std::optional<interface::Resources> resources_;
  std::vector<interface::EntryRecord> entries_;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_MODULE_EMITTER_H_
