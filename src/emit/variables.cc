#include "emit/variables.h"

#include "emit/constants.h"

namespace spv2wgsl::emit {
namespace {

using spv::StorageClass;
using wgsl::SymbolKind;

Context::Variable DeclareWorkgroup(Context& context, Id variable) {
  interface::Environment& env = context.env;
  const Instruction& type = env.module[spirv::PointeeOf(env.module, variable)];
  if (env.module.Has(type.id, spv::Decoration::Block)) {
    env.Unsupported("workgroup memory with an explicit layout (WorkgroupMemoryExplicitLayoutKHR)",
                    "use ordinary shared variables, which do not overlap");
  }
  const interface::Layout* layout = context.types.WorkgroupLayout(type.id, variable);
  const Type* stored = layout != nullptr ? layout->stored : context.types.Of(type.id);
  wgsl::Symbol* length = nullptr;
  if (const Id id = As<spirv::TypeArray>(type).length;
      type.op == spv::Op::OpTypeArray && context.specialization.IsOpen(id)) {
    const Expr* value = ConstantOf(context, id);
    length =
        value->Is(wgsl::ExprKind::kSymbol)
            ? value->symbol
            : context.builder.Global(SymbolKind::kOverride, "", "array_length", value->type, value);
    stored = env.types.OverrideSizedArray(stored->element, length->name, stored->count);
  }
  // WGSL zeroes it, which is the only initializer that Vulkan allows.
  wgsl::Symbol* symbol = context.builder.Global(SymbolKind::kWorkgroup, env.module.Name(variable),
                                                "shared_data", stored);
  symbol->length = length;
  return {symbol->reference, layout};
}

Context::Variable Declare(Context& context, Id variable, uint32_t member) {
  interface::Environment& env = context.env;
  const StorageClass storage = spirv::StorageOf(env.module, variable);
  if (storage == StorageClass::Workgroup) return DeclareWorkgroup(context, variable);
  if (storage != StorageClass::Private && storage != StorageClass::Input &&
      storage != StorageClass::Output && !env.diagnostics.failed()) {
    env.Unsupported(Cat("the storage class ", spirv::NameOf(storage)), "keep the data in a buffer");
  }
  Id type = spirv::PointeeOf(env.module, variable);
  std::string_view name = env.module.Name(variable);
  if (member != spirv::Module::kNoMember) {
    name = env.module.MemberName(type, member);
    type = env.module[type][member];
  }
  const Id initializer = storage == StorageClass::Private ? InitializerOf(env.module, variable) : 0;
  const bool is_zero = initializer == 0 || env.module[initializer].op == spv::Op::OpConstantNull;
  const Expr* value = is_zero ? nullptr : ConstantOf(context, initializer);
  const bool is_late = value != nullptr && !value->IsConstant();
  return {context.builder
              .Global(SymbolKind::kPrivate, name, "global", context.types.Of(type),
                      is_late ? nullptr : value)
              ->reference,
          nullptr, is_late ? value : nullptr};
}

}  // namespace

Context::Variable ModuleVariable(Context& context, Id variable, uint32_t member) {
  if (const auto found = context.variables.find({variable, member});
      found != context.variables.end()) {
    return found->second;
  }
  const Context::Variable declared = Declare(context, variable, member);
  return context.variables[{variable, member}] = declared;
}

const Expr* ImplicitVariable(Context& context, Implicit which) {
  struct Row {
    std::string_view name;
    TypeKind scalar;
    uint32_t width;
  };
  constexpr Row kRows[] = {
      {"fragment_position", TypeKind::kF32, 4}, {"subgroup_lane", TypeKind::kU32, 1},
      {"subgroup_lanes", TypeKind::kU32, 1},    {"coverage", TypeKind::kU32, 1},
      {"killed", TypeKind::kBool, 1},           {"demoted", TypeKind::kBool, 1}};
  const Row& row = kRows[static_cast<size_t>(which)];
  const Expr*& variable = context.implicit[static_cast<size_t>(which)];
  if (variable == nullptr) {
    wgsl::Builder& builder = context.builder;
    variable = builder
                   .Global(SymbolKind::kPrivate, row.name, "",
                           builder.types().Vector(row.scalar, row.width))
                   ->reference;
  }
  return variable;
}

}  // namespace spv2wgsl::emit
