// Keeps a signal from ending the process while a temporary file exists.
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_INTERRUPTION_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_INTERRUPTION_H_

namespace spv2wgsl::command {

// A signal that comes while any thread has one of these takes effect when the last is gone. So
// nothing that can wait for another process, such as a write to a pipe, belongs in its scope.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_INTERRUPTION_H_
