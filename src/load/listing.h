// Assembly text as its author knows it: by lines and %names, which the assembler keeps no record
// of.
//
// The text is read again, and only once there is something to report. The assembler writes one
// instruction for each in the text, and numbers the names as it meets them:
//
//   line 7:  %sum = OpIAdd %float %a %b        instruction 5:  %9 = OpIAdd %3 %6 %8
#ifndef SPV2WGSL_LOAD_LISTING_H_
#define SPV2WGSL_LOAD_LISTING_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spv2wgsl::load {

class Listing {
 public:
  struct Entry {
    uint32_t line = 0;        // 0 if the instruction is not in the text.
    std::string_view source;  // That line.
    std::string_view instruction;
  };

  // `text`, which must outlive this, was assembled to `words`, which `Screen` made `screened`.
  Listing(std::string_view text, std::span<const uint32_t> words,
          std::span<const uint32_t> screened);

  // The instruction of `screened` that has this number, counting from 1.
  Entry At(uint32_t number) const { return number < entries_.size() ? entries_[number] : Entry(); }

  // `message` with the text's names for "%12", and for the validator's "12[%float]" and "id 12" if
  // it is `from_validator`.
  std::string WithNames(std::string_view message, bool from_validator) const;

 private:
  std::vector<Entry> entries_;
  std::vector<std::string_view> names_;  // By id.
};

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_LISTING_H_
