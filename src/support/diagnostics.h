// Collects errors and warnings, each of which may point at an instruction of the user's module.
#ifndef SPV2WGSL_SUPPORT_DIAGNOSTICS_H_
#define SPV2WGSL_SUPPORT_DIAGNOSTICS_H_

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spv2wgsl/spv2wgsl.h"
#include "support/origin.h"

namespace spv2wgsl {

// Knows the user's module. It is asked only when there is something to report.
class Locator {
 public:
  virtual ~Locator() = default;
  // `message`, with ids as the user wrote them.
  virtual std::string Reword(std::string_view code, std::string_view message) = 0;
  // Fills in the file, the line, the function and the instruction.
  virtual void Locate(Origin origin, Diagnostic& diagnostic) = 0;
};

// A stage reports a problem and carries on where it can, so that one run names every problem.
// A repeat of an earlier code and message is dropped, and the total is capped.
class Diagnostics {
 public:
  explicit Diagnostics(bool strict, std::set<std::string> allowed = {})
      : strict_(strict), allowed_(std::move(allowed)) {}

  // `at` may be null.
  void Error(std::string_view code, Origin at, std::string message, std::string_view hint = {});
  // For a result that Vulkan permits, or a guess that WebGPU rejects if it is wrong. An error under
  // `Options::strict`.
  void Warning(std::string_view code, Origin at, std::string message, std::string_view hint = {});

  // For a result that may differ from Vulkan's. An error, unless `Options::allow` makes it a
  // warning. `hint` is the way to an exact result, if there is one.
  void Approximation(std::string_view code, Origin at, std::string message,
                     std::string_view hint = {});
  // An error of code "unsupported": "<feature> is not available in WebGPU".
  void Unsupported(Origin at, std::string_view feature, std::string_view hint);

  void set_locator(std::shared_ptr<Locator> locator) { locator_ = std::move(locator); }

  bool failed() const { return failed_; }
  const std::vector<Diagnostic>& all() const { return all_; }
  std::vector<Diagnostic> Take() { return std::move(all_); }

 private:
  void Add(Diagnostic::Severity severity, std::string_view code, Origin at, std::string message,
           std::string_view hint);

  bool strict_;
  std::set<std::string> allowed_;
  bool failed_ = false;
  std::vector<Diagnostic> all_;
  std::shared_ptr<Locator> locator_;
};

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_DIAGNOSTICS_H_
