// Checks of types, constants and variables at module scope.
#ifndef SPV2WGSL_VALIDATE_DECLARATIONS_H_
#define SPV2WGSL_VALIDATE_DECLARATIONS_H_

#include <functional>

#include "validate/vocabulary.h"

namespace spv2wgsl::validate {

inline bool IsGlobal(const Module& module, Id id) {
  const auto globals = module.globals();
  return !std::less()(&module[id], globals.data()) &&
         std::less()(&module[id], globals.data() + globals.size());
}

inline bool IsType(const Module& module, Id id) {
  return IsGlobal(module, id) && module[id].type == 0;
}

// Whether `inst` is made of earlier declarations that fit it.
bool IsSoundDeclaration(const Module& module, const Instruction& inst);

// Whether the type, the storage class and the initializer of an OpVariable agree.
bool IsSoundVariable(const Module& module, const Instruction& variable);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_DECLARATIONS_H_
