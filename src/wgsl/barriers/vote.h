// Tells a whole workgroup, as a uniform value, whether any of its invocations is active.
#ifndef SPV2WGSL_WGSL_BARRIERS_VOTE_H_
#define SPV2WGSL_WGSL_BARRIERS_VOTE_H_

#include "wgsl/builder.h"

namespace spv2wgsl::wgsl {

class Vote {
 public:
  explicit Vote(Builder& builder) : builder_(builder) {}

  // A call that every invocation must make. The first adds a function to the module's order.
  const Expr* Any(const Expr* is_active);

  // Call it after the last vote.
  void Finish();

 private:
  void DefineWithOwnWord(Function& function, const Expr* is_active);
  void DefineWithBorrowedArray(Function& function, const Expr* is_active, const Expr* array);

  Builder& builder_;
  const Expr* invocation_ = nullptr;  // The index in the workgroup, if the vote needs it.
  Symbol* function_ = nullptr;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_VOTE_H_
