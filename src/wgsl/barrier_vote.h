// Tells a whole workgroup, as a uniform value, whether any of its invocations is active.
#ifndef SPV2WGSL_WGSL_BARRIER_VOTE_H_
#define SPV2WGSL_WGSL_BARRIER_VOTE_H_

#include "wgsl/builder.h"

namespace spv2wgsl::wgsl {

class Vote {
 public:
  explicit Vote(Builder& builder);

  // Whether the first vote would take the module past a usual limit on workgroup memory.
  bool WouldExceedLimit() const { return fills_limit_ && function_ == nullptr; }

  // A call that every invocation must make. The first adds a function to the module's order.
  const Expr* Any(const Expr* is_active);

 private:
  Symbol* Define();

  Builder& builder_;
  bool fills_limit_;
  Symbol* function_ = nullptr;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIER_VOTE_H_
