#include "wgsl/passes/capacity.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "support/text.h"
#include "target/limits.h"

namespace spv2wgsl::wgsl {
namespace {

using target::kMaxArrayElements;
using target::kMaxParameters;
using target::kMaxTypeBytes;

class Checker {
 public:
  std::optional<std::string> Check(const Symbol& symbol) {
    if (symbol.type == nullptr || symbol.type->size <= kMaxArrayElements) return std::nullopt;
    if (symbol.type->size > kMaxTypeBytes)
      return Cat("the type ", symbol.type->name, " takes more than ", kMaxTypeBytes, " bytes");
    if (symbol.kind == SymbolKind::kStorage || symbol.kind == SymbolKind::kReadOnlyStorage ||
        LongestArray(symbol.type) <= kMaxArrayElements) {
      return std::nullopt;
    }
    return Cat("an array outside a storage buffer has ", LongestArray(symbol.type),
               " elements, over the ", kMaxArrayElements, " that WebGPU takes");
  }

 private:
  uint32_t LongestArray(const Type* type) {
    if (const auto found = longest_.find(type); found != longest_.end()) return found->second;
    uint32_t longest = 0;
    if (type->Is(TypeKind::kArray))
      longest = std::max(type->is_overridable ? 0 : type->count, LongestArray(type->element));
    for (const Member& member : type->members)
      longest = std::max(longest, LongestArray(member.type));
    return longest_[type] = longest;
  }

  absl::flat_hash_map<const Type*, uint32_t> longest_;
};

}  // namespace

std::optional<std::string> FindExcess(const Module& module) {
  Checker checker;
  for (const Symbol* global : module.globals) {
    if (auto excess = checker.Check(*global)) return excess;
  }
  for (const Function* function : module.order) {
    if (function->parameters.size() > kMaxParameters) {
      return Cat("'", function->symbol->name, "' needs ", function->parameters.size(),
                 " parameters, over the ", kMaxParameters, " that WGSL allows");
    }
    for (const Symbol* local : function->locals) {
      if (auto excess = checker.Check(*local)) return excess;
    }
  }
  return std::nullopt;
}

}  // namespace spv2wgsl::wgsl
