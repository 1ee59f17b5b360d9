// Collects errors and warnings, and finds where in the source each one points.
#ifndef SPV2WGSL_LOAD_DIAGNOSTICS_H_
#define SPV2WGSL_LOAD_DIAGNOSTICS_H_

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "load/module.h"
#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl::load {

class Listing;

// A stage reports a problem and carries on where it can, so that one run names every problem.
// A repeat of an earlier code and message is dropped, and the total is capped.
class Diagnostics {
 public:
  explicit Diagnostics(bool strict, std::set<std::string> allowed = {})
      : strict_(strict), allowed_(std::move(allowed)) {}

  // `at` may be null. Its location is looked up at once, so the IR may change afterwards.
  void Error(std::string_view code, const spvtools::opt::Instruction* at, std::string message,
             std::string_view hint = {});
  // For a result that Vulkan permits, or a guess that WebGPU rejects if it is wrong. An error under
  // `Options::strict`.
  void Warning(std::string_view code, const spvtools::opt::Instruction* at, std::string message,
               std::string_view hint = {});

  // For a result that may differ from Vulkan's. An error, unless `Options::allow` makes it a
  // warning. `hint` is the way to an exact result, if there is one.
  void Approximation(std::string_view code, const spvtools::opt::Instruction* at,
                     std::string message, std::string_view hint = {});
  // An error of code "unsupported": "<feature> is not available in WebGPU".
  void Unsupported(const spvtools::opt::Instruction* at, std::string_view feature,
                   std::string_view hint);

  // For a module that was assembled from text. `listing` is called only when there is a report.
  void set_listing(std::function<const Listing&()> listing) { listing_ = std::move(listing); }

  bool failed() const { return failed_; }
  const std::vector<Diagnostic>& all() const { return all_; }
  std::vector<Diagnostic> Take() { return std::move(all_); }

 private:
  void Add(Diagnostic::Severity severity, std::string_view code,
           const spvtools::opt::Instruction* at, std::string message, std::string_view hint);

  bool strict_;
  std::set<std::string> allowed_;
  bool failed_ = false;
  std::vector<Diagnostic> all_;
  std::function<const Listing&()> listing_;
};

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_DIAGNOSTICS_H_
