// The first error that SPIRV-Tools reports.
#ifndef SPV2WGSL_LOAD_COMPLAINT_H_
#define SPV2WGSL_LOAD_COMPLAINT_H_

#include <cstddef>
#include <string>

#include "spirv-tools/libspirv.hpp"

namespace spv2wgsl::load {

struct Complaint {
  spvtools::MessageConsumer Consumer() {
    return [this](spv_message_level_t level, const char*, const spv_position_t& position,
                  const char* text) {
      if (level > SPV_MSG_ERROR || !message.empty()) return;
      message = text;
      index = position.index;
    };
  }

  std::string message;
  size_t index = 0;
};

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_COMPLAINT_H_
