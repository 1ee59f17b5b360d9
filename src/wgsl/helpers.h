// The functions that the output may need and WGSL lacks, as text templates.
#ifndef SPV2WGSL_WGSL_HELPERS_H_
#define SPV2WGSL_WGSL_HELPERS_H_

#include <functional>
#include <string>
#include <string_view>

#include "wgsl/types.h"

namespace spv2wgsl::wgsl {

// The declaration of template `name`, called `own_name` and made for the type `variant`, which is
// null for a template without placeholders. `callee` gives the final name of a template it calls.
std::string ExpandHelper(std::string_view name, std::string_view own_name, const Type* variant,
                         Types& types,
                         const std::function<std::string_view(std::string_view)>& callee);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_HELPERS_H_
