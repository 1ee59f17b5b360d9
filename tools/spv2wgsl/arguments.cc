#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "files.h"
#include "option_flags.h"
#include "report.h"

namespace spv2wgsl::command {
namespace {

void AddOptionFlag(CLI::App& app, const OptionFlag& flag, std::vector<FlagUse>& uses) {
  const std::string name = flag.name;
  if (flag.value == OptionFlag::Value::kSwitch) {
    const auto record = [&](int64_t on) { uses.push_back({&flag, on > 0 ? "true" : "false"}); };
    app.add_flag_function("--" + name + ",!--no-" + name, record, flag.help)
        ->take_last()
        ->group(flag.group);
    return;
  }
  const auto record = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) uses.push_back({&flag, text});
    return true;
  };
  app.add_option("--" + name, CLI::callback_t(record), flag.help)
      ->take_all()
      ->type_name(flag.placeholder)
      ->group(flag.group);
}

// CLI11 compares each flag that it is given with all the others, which takes longer than
// translating a small shader. So it gets only those that the command line may use, or ask help on.
bool MayNeed(const OptionFlag& flag, std::span<char* const> words) {
  return std::ranges::any_of(words, [&flag](std::string_view word) {
    const char* const help = word.starts_with("--") ? "help" : "h";
    return word.starts_with('-') && (word.find(flag.name) != std::string_view::npos ||
                                     word.find(help) != std::string_view::npos);
  });
}

// Flags override the files, and a later file overrides an earlier one.
std::optional<Diagnostic> LoadOptions(const std::vector<std::string>& files,
                                      const std::vector<FlagUse>& uses, Options& options) {
  constexpr size_t kMoreThanParseOptionsTakes = 2U << 20;
  for (const std::string& file : files) {
    std::string json;
    auto error = ReadFile(file, kMoreThanParseOptionsTakes, json);
    if (!error) error = ParseOptions(json, options);
    if (error) return Diagnostic{.code = "options", .message = *error, .file = file};
  }
  if (const auto error = ApplyFlags(uses, options)) {
    return Diagnostic{.code = "usage", .message = *error};
  }
  return std::nullopt;
}

// CLI11 would show a switch as "--strict,--no-strict{false}".
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
    const std::vector<std::string>& names = option->get_lnames();
    if (names.size() == 2) return "--[no-]" + names[0];
    if (option->check_lname("dump-cfg")) return "--dump-cfg[=text|dot|json]";
    return Formatter::make_option_name(option, is_positional);
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_items_expected_max() == 0 ? "" : " " + option->get_type_name();
  }
};

}  // namespace

std::variant<Arguments, Status> ParseArguments(int argc, char** argv) {
  Arguments arguments;
  std::string diagnostics;
  std::string cfg_format;
  const std::map<std::string, CfgFormat> cfg_formats = {
      {"text", CfgFormat::kText}, {"dot", CfgFormat::kGraphviz}, {"json", CfgFormat::kJson}};

  CLI::App app("Translates SPIR-V shaders to WGSL.", "spv2wgsl");
  app.formatter(std::make_shared<HelpFormatter>())->get_formatter()->column_width(34);
  app.option_defaults()->disable_flag_override();  // CLI11 2.1 aborts on --strict=maybe.
  app.footer("Exit status: 0 translated, 1 refused, 2 wrong usage or I/O.");
  app.set_version_flag("--version", std::string("spv2wgsl ") + Version(), "Print the version");
  app.add_option("INPUT", arguments.inputs,
                 "A binary module, assembly text or -; with --out-dir, several, or folders")
      ->required()
      ->type_name("");
  auto* output = app.add_option("-o,--output", arguments.output,
                                "Write the WGSL here instead of to standard output")
                     ->type_name("FILE");
  auto* reflect = app.add_option("--reflect", arguments.reflection, "Write reflection, as JSON")
                      ->type_name("FILE");
  app.add_option("--options", arguments.option_files,
                 "Read options from a JSON file; flags override it")
      ->allow_extra_args(false)
      ->type_name("FILE");
  app.add_option("--diagnostics", diagnostics, "How errors and warnings are printed")
      ->check(CLI::IsMember({"text", "json"}).description(""))
      ->type_name("text|json");
  auto* dump = app.add_flag("--dump-cfg{text}", cfg_format,
                            "Print block order, constructs and edge kinds instead of WGSL")
                   ->disable_flag_override(false)
                   ->check(CLI::IsMember(cfg_formats))
                   ->excludes(reflect);
  auto* dump_after =
      app.add_option("--dump-after", arguments.dump_after,
                     "Print the module after this pass, or after load, instead of WGSL")
          ->type_name("PASS")
          ->excludes(reflect, dump);

  app.option_defaults()->group("Many files");
  auto* out_dir = app.add_option("--out-dir", arguments.out_dir, "Write NAME.wgsl for each input")
                      ->type_name("DIR")
                      ->excludes(output, reflect, dump, dump_after);
  app.add_option("--reflect-dir", arguments.reflection_dir, "Write NAME.json for each input")
      ->type_name("DIR")
      ->needs(out_dir);
  app.add_option("-j,--jobs", arguments.jobs, "Translate this many at once (one for each core)")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  app.add_flag("-q,--quiet", arguments.quiet, "Print no progress and no summary");
  for (const OptionFlag& flag : OptionFlags()) {
    if (MayNeed(flag, {argv, argv + argc})) AddOptionFlag(app, flag, arguments.flags);
  }

  std::optional<Diagnostic> error;
  try {
    app.parse(argc, argv);
    error = LoadOptions(arguments.option_files, arguments.flags, arguments.options);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Status::kTranslated;
  } catch (const CLI::ParseError& wrong) {
    error = {.code = "usage", .message = wrong.what(), .hint = "spv2wgsl --help lists the flags"};
  }
  arguments.json_diagnostics = diagnostics == "json";
  if (error) return ReportUsageError(*error, arguments.json_diagnostics);

  if (!cfg_format.empty()) arguments.dump_cfg = cfg_formats.at(cfg_format);
  arguments.options.reflect = !arguments.reflection.empty() || !arguments.reflection_dir.empty();
  return arguments;
}

}  // namespace spv2wgsl::command
