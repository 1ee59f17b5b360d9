// The module as the user gave it, which is what diagnostics speak of however many passes have run.
#ifndef SPV2WGSL_LOAD_LOCATOR_H_
#define SPV2WGSL_LOAD_LOCATOR_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "load/listing.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

// What the caller keeps alive until the translation ends.
struct Input {
  std::span<const uint32_t> words;
  std::string_view assembly = {};  // The text that they were assembled from, if any.
};

// An origin numbers the instructions of `screened()`. Nothing is read until something is reported.
class UserModule final : public Locator {
 public:
  // `screened` is `input.words`, or lies in `storage`.
  UserModule(Input input, std::span<const uint32_t> screened, std::vector<uint32_t> storage)
      : input_(input), screened_(screened), storage_(std::move(storage)) {}

  std::span<const uint32_t> screened() const { return screened_; }

  std::string Reword(std::string_view code, std::string_view message) override;
  void Locate(Origin origin, Diagnostic& diagnostic) override;

 private:
  const Listing& listing();

  Input input_;
  std::span<const uint32_t> screened_;
  std::vector<uint32_t> storage_;
  std::optional<Listing> listing_;
};

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_LOCATOR_H_
