// The passes that turn the emitter's plain statements into WGSL that is valid and reads well.
#ifndef SPV2WGSL_WGSL_PASSES_PASSES_H_
#define SPV2WGSL_WGSL_PASSES_PASSES_H_

#include "wgsl/ast.h"
#include "wgsl/builder.h"

namespace spv2wgsl::wgsl {

// Drops what is never read, and moves a value to its use if nothing between could change it.
//
//   a = x; b = a + 1; x = b;    ->    x = x + 1;
void InlineValues(Builder& builder, Function& function);

// Rewrites the functions in which WGSL could not prove that every invocation reaches a barrier.
// It runs on the whole module, after `InlineValues`.
void MakeBarriersUniform(Builder& builder);

// Turns `if`s that nest or chain deeper than Dawn accepts into a flat run of guarded statements.
// Returns false if loops and switches alone are too deep.
bool FlattenNesting(Builder& builder, Function& function);

// Declares each local in the innermost scope that keeps its meaning, at its first store if it can,
// and then gives loops their `for` and `while` forms.
void PlaceDeclarations(Builder& builder, Function& function);

// Gives an entry point's parameters their final names, which reflection lists. The writer names
// every other local as it comes to it.
void NameParameters(Module& module, Function& entry);

// Appends `stmt`, an `if`, to `block` in its plainest form: no empty first arm, and no `else` after
// an arm that jumps away.
void AppendIf(Builder& builder, Block& block, Stmt* stmt);

// Whether control may run off the end of `block`. As naga does, it takes every loop to finish.
bool MayReachEnd(const Block& block);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_PASSES_PASSES_H_
