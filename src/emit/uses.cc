#include "emit/uses.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "target/limits.h"

namespace spv2wgsl::emit {
namespace {

using wgsl::Expr;
using wgsl::ExprKind;
using wgsl::Function;
using wgsl::Symbol;

// Expressions may be shared, and a walk of deep ones that took no note of that could be
// exponential.
constexpr uint16_t kDepthToRemember = 4;

// What one entry point uses, with the functions that it calls.
struct Reach {
  absl::flat_hash_set<const Symbol*> globals;  // Variables and functions.
  absl::flat_hash_set<std::pair<const Symbol*, const Symbol*>>
      sampled;  // Textures and their samplers.
  absl::flat_hash_set<std::string_view> language_features;
  bool has_f16 = false;
};

const Symbol* HandleArgument(const Expr& call, wgsl::TypeKind kind) {
  for (const Expr* arg : call.args) {
    if (arg->Is(ExprKind::kSymbol) && arg->type->Is(kind)) {
      return arg->symbol;
    }
  }
  return nullptr;
}

class Walk {
 public:
  Reach Run(const wgsl::Module& tree, const Function& entry) {
    pending_.push_back({&entry, &entry.body});
    initializers_.assign(std::begin(entry.workgroup_size), std::end(entry.workgroup_size));
    for (const Symbol* global : tree.globals) {
      // What is marked as used already is declared whether any code names it or not.
      if (global->used) NoteDeclaration(*global);
    }
    while (!pending_.empty() || !initializers_.empty()) {
      if (!initializers_.empty()) {
        const Expr* initializer = initializers_.back();
        initializers_.pop_back();
        Visit(initializer);
        continue;
      }
      const wgsl::Block* block = nullptr;
      std::tie(function_, block) = pending_.back();
      pending_.pop_back();
      for (const wgsl::Stmt* stmt = block->first; stmt != nullptr; stmt = stmt->next) Visit(*stmt);
    }
    TraceSamples();
    return std::move(reach_);
  }

 private:
  // A texture and a sampler that meet in a function; each is a global or one of its parameters.
  using Sample = std::tuple<const Function*, const Symbol*, const Symbol*>;

  struct Call {
    const Function* caller;
    const Expr* expr;
  };

  void Visit(const wgsl::Stmt& stmt) {
    if (stmt.init != nullptr) Visit(*stmt.init);
    Visit(stmt.target);
    Visit(stmt.value);
    for (const wgsl::Block* block : {&stmt.body, &stmt.other}) {
      if (!block->empty()) pending_.push_back({function_, block});
    }
  }

  void Visit(const Expr* expr) {
    if (expr == nullptr) return;
    if (expr->depth >= kDepthToRemember && !seen_.insert(expr).second) return;
    reach_.has_f16 |= expr->type != nullptr && expr->type->has_f16;
    if (expr->Is(ExprKind::kSymbol) && !expr->symbol->IsInFunction()) {
      if (reach_.globals.insert(expr->symbol).second) NoteDeclaration(*expr->symbol);
    } else if (expr->Is(ExprKind::kBuiltin)) {
      if (!expr->builtin->language_feature.empty())
        reach_.language_features.insert(expr->builtin->language_feature);
      NoteSample(*expr);
    } else if (expr->Is(ExprKind::kCall)) {
      const bool is_new = reach_.globals.insert(expr->symbol).second;
      if (const Function* callee = expr->symbol->function) {
        calls_[callee].push_back({function_, expr});
        if (is_new) pending_.push_back({callee, &callee->body});
      }
    }
    for (const Expr* arg : expr->args) Visit(arg);
  }

  void NoteDeclaration(const Symbol& global) {
    reach_.has_f16 |= global.type != nullptr && global.type->has_f16;
    initializers_.push_back(global.definition);
    if (global.length != nullptr) initializers_.push_back(global.length->reference);
  }

  void NoteSample(const Expr& call) {
    const Symbol* sampler = HandleArgument(call, wgsl::TypeKind::kSampler);
    const Symbol* texture =
        sampler != nullptr ? HandleArgument(call, wgsl::TypeKind::kTexture) : nullptr;
    if (texture != nullptr) samples_.emplace_back(function_, texture, sampler);
  }

  // Replaces parameters by the arguments of each call, until only globals are left.
  void TraceSamples() {
    absl::flat_hash_set<Sample> traced;
    while (!samples_.empty()) {
      const Sample sample = samples_.back();
      samples_.pop_back();
      const auto& [function, texture, sampler] = sample;
      if (!texture->IsInFunction() && !sampler->IsInFunction()) {
        reach_.sampled.insert({texture, sampler});
      } else if (traced.insert(sample).second) {
        for (const Call& call : calls_[function]) {
          samples_.emplace_back(call.caller, InCaller(*function, *call.expr, texture),
                                InCaller(*function, *call.expr, sampler));
        }
      }
    }
  }

  static const Symbol* InCaller(const Function& callee, const Expr& call, const Symbol* handle) {
    const auto position = static_cast<size_t>(std::ranges::find(callee.parameters, handle) -
                                              callee.parameters.begin());
    const Symbol* argument =
        position < call.args.size() ? wgsl::RootOf(call.args[position]) : nullptr;
    return argument != nullptr ? argument : handle;
  }

  Reach reach_;
  const Function* function_ = nullptr;
  std::vector<std::pair<const Function*, const wgsl::Block*>> pending_;
  std::vector<const Expr*> initializers_;  // Pending too. Some are null.
  absl::flat_hash_set<const Expr*> seen_;
  absl::flat_hash_map<const Function*, std::vector<Call>> calls_;  // By callee.
  std::vector<Sample> samples_;
};

}  // namespace

void NoteUses(const wgsl::Module& tree, const Declarations& declarations, interface::Plan& plan) {
  absl::flat_hash_map<const Symbol*, uint32_t> binding_of;
  for (uint32_t i = 0; i < declarations.bindings.size(); ++i)
    binding_of[declarations.bindings[i]] = i;
  bool has_f16 = false;

  for (size_t i = 0; i < plan.entries.size(); ++i) {
    interface::Entry& entry = plan.entries[i];
    const Function& function = *declarations.entries[i];
    const Reach reach = Walk().Run(tree, function);
    for (const Symbol* global : reach.globals) {
      if (const auto found = binding_of.find(global); found != binding_of.end())
        entry.bindings.push_back(found->second);
      if (global->kind == wgsl::SymbolKind::kWorkgroup)
        entry.workgroup_bytes += target::WorkgroupStorageOf(global->type->size);
    }
    std::ranges::sort(entry.bindings);
    for (const auto& [texture, sampler] : reach.sampled)
      entry.sampled_pairs.emplace_back(binding_of[texture], binding_of[sampler]);
    std::ranges::sort(entry.sampled_pairs);
    plan.language_features.insert(reach.language_features.begin(), reach.language_features.end());
    has_f16 |= reach.has_f16;

    entry.inputs.clear();
    for (const Symbol* parameter : function.parameters) {
      entry.inputs.push_back({*parameter->io, parameter->name, parameter->type});
      has_f16 |= parameter->type->has_f16;
    }
    for (size_t side = 0; side < entry.open_sizes.size(); ++side) {
      if (entry.open_sizes[side] != 0)
        wgsl::ForEachSymbol(function.workgroup_size[side], [&](const Symbol* symbol) {
          entry.size_overrides[side] = symbol->name;
        });
    }
  }
  plan.extensions = tree.extensions | (has_f16 ? target::kF16 : 0);
}

}  // namespace spv2wgsl::emit
