#include "spirv/interfaces.h"

#include <set>
#include <vector>

#include "spirv/call_graph.h"
#include "spirv/rewriter.h"
#include "spirv/views.h"
#include "spirv/words.h"

namespace spv2wgsl::spirv {
namespace {

bool BelongsInInterface(const Module& module, Id id) {
  if (module[id].op != OpVariable) return false;
  using enum spv::StorageClass;
  const spv::StorageClass storage = As<Variable>(module[id]).storage;
  return module.version() >= VersionWord(4) ? storage != Function
                                            : storage == Input || storage == Output;
}

}  // namespace

std::unique_ptr<Module> ListInterfaces(const Module& module) {
  std::vector<std::set<Id>> named;  // By function.
  for (const Function& function : module.functions()) {
    std::set<Id>& variables = named.emplace_back();
    for (const Instruction& inst : function.instructions) {
      ForEachId(module, inst, [&](Id id) {
        if (BelongsInInterface(module, id)) variables.insert(id);
      });
    }
  }

  const CallGraph calls(module);
  Rewriter out(module);
  const EntryPoint* next = module.entry_points().data();
  for (Node& inst : out.section(Section::kEntryPoints)) {
    const EntryPoint& entry = *next++;
    if (module[entry.function].op != OpFunction) continue;
    const uint32_t root = module.IndexOf(entry.function);
    std::set<Id> missing;
    for (const uint32_t function : calls.From({&root, 1}).functions) {
      missing.insert(named[function].begin(), named[function].end());
    }
    for (const Id listed : entry.interface) missing.erase(listed);
    std::vector<uint32_t> operands(inst.words, inst.words + inst.size);
    operands.insert(operands.end(), missing.begin(), missing.end());
    out.SetOperands(inst, operands);
  }
  return out.Finish();
}

}  // namespace spv2wgsl::spirv
