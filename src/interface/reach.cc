#include "interface/reach.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace spv2wgsl::interface {
namespace {

using wgsl::Expr;
using wgsl::ExprKind;
using wgsl::Function;
using wgsl::Symbol;

// Expressions may be shared, and a walk of deep ones that took no note of that could be
// exponential.
constexpr uint16_t kDepthToRemember = 4;

const Symbol* HandleArgument(const Expr& call, std::string_view type_prefix) {
  for (const Expr* arg : call.args) {
    if (arg->Is(ExprKind::kSymbol) && arg->type->Is(wgsl::TypeKind::kOpaque) &&
        arg->type->name.starts_with(type_prefix)) {
      return arg->symbol;
    }
  }
  return nullptr;
}

class Walk {
 public:
  Reach Run(const Function& entry) {
    pending_.push_back({&entry, &entry.body});
    while (!pending_.empty()) {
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
    if (expr->Is(ExprKind::kSymbol) && !expr->symbol->IsInFunction()) {
      reach_.globals.insert(expr->symbol);
    } else if (expr->Is(ExprKind::kBuiltin)) {
      reach_.builtins.insert(expr->name);
      NoteSample(*expr);
    } else if (expr->Is(ExprKind::kCall)) {
      const bool is_new = reach_.globals.insert(expr->symbol).second;
      if (const Function* callee = expr->symbol->function) {
        calls_[callee].push_back({function_, expr});
        if (is_new) pending_.push_back({callee, &callee->body});
      } else {
        NoteSample(*expr);  // A helper that takes both samples with them.
      }
    }
    for (const Expr* arg : expr->args) Visit(arg);
  }

  void NoteSample(const Expr& call) {
    const Symbol* sampler = HandleArgument(call, "sampler");
    const Symbol* texture = sampler != nullptr ? HandleArgument(call, "texture") : nullptr;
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
  absl::flat_hash_set<const Expr*> seen_;
  absl::flat_hash_map<const Function*, std::vector<Call>> calls_;  // By callee.
  std::vector<Sample> samples_;
};

}  // namespace

Reach ReachOf(const wgsl::Function& entry) { return Walk().Run(entry); }

}  // namespace spv2wgsl::interface
