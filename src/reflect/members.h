// The members of a buffer in reflection, with the offsets and types that the SPIR-V gives them.
#ifndef SPV2WGSL_REFLECT_MEMBERS_H_
#define SPV2WGSL_REFLECT_MEMBERS_H_

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "interface/plan.h"

namespace spv2wgsl::reflect {

using interface::Binding;
using spirv::Numeric;
using Json = nlohmann::ordered_json;

// "f32", "u8" and so on.
std::string ScalarName(Numeric type);

class MemberReflector {
 public:
  MemberReflector(const interface::Environment& env, interface::TypeTable& types, bool from_kernel)
      : env_(env), module_(env.module), types_(types), from_kernel_(from_kernel) {}

  // Adds `size` and `members`.
  void AddContents(Json& json, const Binding& binding);

 private:
  Json Members(Id type);
  std::string TypeName(Id id);

  const interface::Environment& env_;
  const spirv::Module& module_;
  interface::TypeTable& types_;
  bool from_kernel_;
  size_t members_ = 0;
};

}  // namespace spv2wgsl::reflect

#endif  // SPV2WGSL_REFLECT_MEMBERS_H_
