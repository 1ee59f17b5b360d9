// Connects an entry point's body to its parameters and its result.
//
// The body is emitted in the WGSL entry point itself. An input is its parameter, and an output a
// member of the result. One that is spread over locations or has another type in WGSL gets a local
// copy, and one that a callee uses gets a private copy.
#ifndef SPV2WGSL_EMIT_ENTRY_POINT_H_
#define SPV2WGSL_EMIT_ENTRY_POINT_H_

#include <span>
#include <utility>
#include <vector>

#include "emit/body.h"
#include "emit/interpolation.h"
#include "interface/plan.h"

namespace spv2wgsl::emit {

class EntryPoint {
 public:
  // Declares the signature, emits what must precede the body, and sets the body's epilogue.
  EntryPoint(Body& body, const interface::Entry& entry);

 private:
  void DeclareSignature();
  void BindInput(const interface::Varying& varying);
  void BindOutput(const interface::Varying& varying);
  void BindImplicitInputs();
  const Expr* Parameter(uint32_t port) { return body_.function.parameters[port]->reference; }
  const Expr* Input(const target::BuiltinValue& builtin) {
    return builder_.BuiltinInput(body_.function, builtin);
  }
  const Expr* Output(uint32_t port);
  const Expr* Assemble(Id type, std::span<const interface::Piece>& pieces,
                       const PartChange& change = nullptr);
  void PrepareInterpolation(const interface::Varying& varying);
  const Expr* Substitute(spv::BuiltIn builtin);
  const Expr* Finish();

  Body& body_;
  wgsl::Builder& builder_;
  const interface::Entry& entry_;
  const Expr* result_ = nullptr;
  const Expr* center_w_ = nullptr;
  std::vector<std::pair<const interface::Varying*, const Expr*>> copied_outputs_;
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_ENTRY_POINT_H_
