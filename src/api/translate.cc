// The pipeline.
#include "api/translate.h"

#include <optional>
#include <utility>

#include "api/option_clashes.h"
#include "cfg/dump.h"
#include "emit/module_emitter.h"
#include "legalize/legalize.h"
#include "load/bytes.h"
#include "load/listing.h"
#include "load/load.h"
#include "wgsl/capacity.h"
#include "wgsl/passes.h"
#include "wgsl/writer.h"

namespace spv2wgsl {
namespace {

class Stopwatch {
 public:
  explicit Stopwatch(StageTimes* times) : times_(times) {
    if (times_ != nullptr) start_ = Clock::now();
  }

  void Lap(std::chrono::nanoseconds StageTimes::*stage) {
    if (times_ == nullptr) return;
    const Clock::time_point now = Clock::now();
    times_->*stage = now - std::exchange(start_, now);
  }

 private:
  using Clock = std::chrono::steady_clock;

  StageTimes* times_;
  Clock::time_point start_;
};

// What a file holds. If that is assembly, diagnostics speak of its lines and names.
class File {
 public:
  bool Read(std::string_view bytes, const Options& options, load::Diagnostics& diagnostics) {
    if (!load::ToWords(bytes, options, diagnostics, words_, &assembly_)) return false;
    if (assembly_.empty()) return true;
    diagnostics.set_listing([this, &options]() -> const load::Listing& {
      if (listing_) return *listing_;
      load::Diagnostics repeated(false);
      std::vector<uint32_t> storage;
      return listing_.emplace(assembly_, words_,
                              load::Screen(words_, options.limits, repeated, storage));
    });
    return true;
  }

  std::span<const uint32_t> words() const { return words_; }

 private:
  std::vector<uint32_t> words_;
  std::string assembly_;
  std::optional<load::Listing> listing_;
};

void Simplify(interface::Environment& env, bool has_barrier) {
  wgsl::Builder& builder = env.builder;
  for (wgsl::Function* function : builder.module().order) wgsl::InlineValues(builder, *function);
  // These two move statements between scopes, so they precede the declarations.
  if (has_barrier) wgsl::MakeBarriersUniform(builder);
  for (wgsl::Function* function : builder.module().order) {
    if (!wgsl::FlattenNesting(builder, *function)) {
      env.diagnostics.Error("limit", nullptr,
                            Cat("loops and switches in '", function->symbol->name,
                                "' nest more deeply than WGSL allows"),
                            "move the inner ones into a function");
      return;
    }
    wgsl::PlaceDeclarations(builder, *function);
  }
  if (std::optional<std::string> excess = wgsl::FindExcess(builder.module()))
    env.diagnostics.Error("limit", nullptr, *std::move(excess), "keep the data in storage buffers");
}

void Run(std::span<const uint32_t> words, const Options& options, load::Diagnostics& diagnostics,
         Stopwatch stopwatch, Result& result) {
  if (std::optional<std::string> clash = api::FindClash(options))
    return diagnostics.Error("option", nullptr, *std::move(clash));
  const std::unique_ptr<legalize::Program> program = legalize::Prepare(words, options, diagnostics);
  if (program == nullptr) return;
  stopwatch.Lap(&StageTimes::prepare);

  wgsl::Module tree;
  wgsl::Builder builder(tree);
  interface::Environment env = {*program->module, options, diagnostics, builder};
  emit::ModuleEmitter emitter(env, program->graphs);
  emitter.Emit();
  stopwatch.Lap(&StageTimes::emit);

  if (!diagnostics.failed()) Simplify(env, emitter.has_barrier());
  if (diagnostics.failed()) return;
  stopwatch.Lap(&StageTimes::simplify);

  std::optional<std::string> text = wgsl::Writer(tree, options.limits.output_bytes).Write();
  if (!text) return env.ReportOutputLimit();
  std::string reflection = options.reflect ? emitter.Reflect(program->from_kernel) : "";
  stopwatch.Lap(&StageTimes::write);
  if (!diagnostics.failed()) result = {true, *std::move(text), std::move(reflection)};
}

}  // namespace

Result TranslateTimed(std::span<const uint32_t> words, const Options& options, StageTimes* times) {
  load::Diagnostics diagnostics(options.strict, options.allow);
  Result result;
  Run(words, options, diagnostics, Stopwatch(times), result);
  result.diagnostics = diagnostics.Take();
  return result;
}

Result Translate(std::span<const uint32_t> words, const Options& options) {
  return TranslateTimed(words, options, nullptr);
}

Result TranslateFileContents(std::string_view bytes, const Options& options) {
  load::Diagnostics diagnostics(options.strict, options.allow);
  Result result;
  File file;
  if (file.Read(bytes, options, diagnostics))
    Run(file.words(), options, diagnostics, Stopwatch(nullptr), result);
  result.diagnostics = diagnostics.Take();
  return result;
}

CfgDump DumpCfg(std::string_view bytes, CfgFormat format, const Options& options) {
  load::Diagnostics diagnostics(options.strict, options.allow);
  CfgDump dump;
  File file;
  if (file.Read(bytes, options, diagnostics)) {
    if (const auto program = legalize::Prepare(file.words(), options, diagnostics)) {
      constexpr decltype(&cfg::DumpText) kFormats[] = {cfg::DumpText, cfg::DumpGraphviz,
                                                       cfg::DumpJson};
      dump = {true, kFormats[static_cast<size_t>(format)](*program->module, program->graphs)};
    }
  }
  dump.diagnostics = diagnostics.Take();
  return dump;
}

}  // namespace spv2wgsl
