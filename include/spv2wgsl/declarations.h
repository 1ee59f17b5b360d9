// What a module declares that options can name. A translation ignores an option for something that
// its module lacks, so that one set of options serves every stage; this lets a tool find one that
// no stage has.
#ifndef SPV2WGSL_DECLARATIONS_H_
#define SPV2WGSL_DECLARATIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spv2wgsl/export.h"
#include "spv2wgsl/options.h"

namespace spv2wgsl {

struct DeclaredConstant {
  uint32_t id = 0;   ///< Its SpecId.
  std::string name;  ///< May be empty.
};

/// A resource, whether or not an entry point uses it.
struct DeclaredResource {
  Slot slot;
  std::string name;           ///< May be empty.
  bool has_image = false;     ///< An image, or a combined image sampler.
  bool has_sampler = false;   ///< A sampler, or a combined image sampler.
  bool lacks_format = false;  ///< A storage image that names no format.
  bool has_length = false;    ///< A texel buffer, or a buffer that ends in a runtime array.
};

struct Declarations {
  std::vector<DeclaredConstant> constants;
  std::vector<DeclaredResource> resources;
};

/// Takes what `TranslateFileContents` takes. Gives nothing for a module that cannot be loaded.
SPV2WGSL_EXPORT std::optional<Declarations> ListDeclarations(std::string_view bytes,
                                                             const Options& options = {});

}  // namespace spv2wgsl

#endif  // SPV2WGSL_DECLARATIONS_H_
