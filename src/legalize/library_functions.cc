#include "legalize/library_functions.h"

namespace spv2wgsl::legalize {

Id LibraryFunctions::Call(Notes::LibraryFunction callee, Id result_type, spirv::Words arguments,
                          const Body& body) {
  std::vector<Id> signature = {result_type};
  for (const Id argument : arguments) signature.push_back(out_[argument].type);
  const auto [entry, is_new] = functions_.try_emplace({callee.name, std::move(signature)});
  if (is_new) entry->second = out_.NewId();
  std::vector<Id> operands = {entry->second};

  if (is_new) {
    const spirv::Rewriter::Cursor caller = out_.cursor;
    spirv::Rewriter::Function& function = out_.BeginFunction(result_type, operands[0]);
    std::vector<Id> parameters;
    for (const Id argument : arguments) {
      parameters.push_back(out_.AddParameter(function, out_[argument].type));
    }
    out_.UpdateSignature(function);
    out_.Name(function.id(), callee.name);
    notes_.library_functions[function.id()] = callee;
    out_.BeginBlock();
    out_.Emit(spv::Op::OpReturnValue, 0, {body(parameters)});
    out_.cursor = caller;
  }
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return out_.Emit(spv::Op::OpFunctionCall, result_type, operands);
}

}  // namespace spv2wgsl::legalize
