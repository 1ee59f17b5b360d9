#include "plan.h"

#include <map>
#include <system_error>
#include <utility>
#include <variant>

#include "folders.h"
#include "places.h"

namespace spv2wgsl::command {
namespace {

namespace fs = std::filesystem;

Diagnostic Usage(std::string message, std::string hint = {}) {
  return {.code = "usage", .message = std::move(message), .hint = std::move(hint)};
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

class Planner {
 public:
  Planner(const Arguments& arguments, Plan& plan) : arguments_(arguments), plan_(plan) {}

  std::optional<Diagnostic> Run() {
    if (auto error = arguments_.out_dir.empty() ? AddTheInput() : AddInputs()) return error;
    for (const std::string& file : arguments_.option_files) Protect(file, "an options file");
    for (const Job& job : plan_.jobs) Protect(job.input, "an input");
    for (const Job& job : plan_.jobs) {
      const char* what = "the output for ";
      for (const Output& output : job.outputs) {
        const std::string role = std::exchange(what, "the reflection for ") + job.input.string();
        if (const std::string* other = Claim(output.place, role)) {
          const std::string name = output.name == "-" ? "standard output" : output.name.string();
          return Usage(name + " would be both " + *other + " and " + role,
                       "give them different names; a folder as input keeps its subfolders apart");
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct Use {
    std::string role;
    bool is_replaced = false;  // Only its name is taken from it: a hard link to it is not changed.
  };

  void Add(const fs::path& input, const fs::path& output, const fs::path& reflection) {
    Job& job = plan_.jobs.emplace_back(Job{input, {{output, places_.OfOutput(output)}}});
    if (!reflection.empty()) job.outputs.push_back({reflection, places_.OfOutput(reflection)});
  }

  // `name` is the input's path below the output folders: a/b.vert.spv gives a/b.vert.wgsl.
  void AddInFolders(const fs::path& input, fs::path name) {
    if (HasModuleExtension(name)) name.replace_extension();
    const std::string& reflections = arguments_.reflection_dir;
    Add(input, (arguments_.out_dir / name).concat(".wgsl"),
        reflections.empty() ? fs::path() : (reflections / name).concat(".json"));
  }

  std::optional<Diagnostic> AddTheInput() {
    if (arguments_.inputs.size() > 1 || IsFolder(arguments_.inputs[0])) {
      return Usage("several inputs, or a folder, need --out-dir");
    }
    if (arguments_.output.empty()) return Usage("--output needs a name");
    Add(arguments_.inputs[0], arguments_.output, arguments_.reflection);
    return std::nullopt;
  }

  std::optional<Diagnostic> AddInputs() {
    for (const std::string& name : arguments_.inputs) {
      const fs::path input = name;
      if (input == "-") return Usage("standard input has no name to use in --out-dir", "use -o");
      if (IsFolder(input)) {
        std::vector<fs::path> modules;
        if (auto error = FindModules(input, modules, plan_.skipped)) return error;
        if (modules.empty()) return Usage(name + " holds no .spv or .spvasm file");
        for (const fs::path& module : modules)
          AddInFolders(module, module.lexically_relative(input));
      } else if (auto warning = SkipIfAppleDouble(input)) {
        plan_.skipped.push_back(*std::move(warning));
      } else {
        AddInFolders(input, input.filename());
      }
    }
    return std::nullopt;
  }

  void Protect(const fs::path& name, const char* role) {
    const Place place = places_.OfInput(name);
    if (place.id) files_.emplace(*place.id, Use{role});
    if (!place.is_stream) names_.emplace(place.path, role);
  }

  // Returns the role that the place has already, or null.
  const std::string* Claim(const Place& place, const std::string& role) {
    if (place.path == "/dev/null") return nullptr;
    if (const auto other = place.id ? files_.find(*place.id) : files_.end();
        other != files_.end() && (place.is_stream || !other->second.is_replaced)) {
      return &other->second.role;
    }
    // Two descriptors may lead to one pipe, which loses nothing.
    if (place.id && place.is_regular_file) files_.emplace(*place.id, Use{role, !place.is_stream});
    const auto [other, is_new] = place.descriptor ? names_.emplace(*place.descriptor, role)
                                                  : names_.emplace(place.path, role);
    return is_new ? nullptr : &other->second;
  }

  const Arguments& arguments_;
  Plan& plan_;
  Places places_;
  std::map<FileId, Use> files_;
  std::map<std::variant<int, fs::path>, std::string> names_;
};

}  // namespace

Plan MakePlan(const Arguments& arguments) {
  Plan plan;
  plan.error = Planner(arguments, plan).Run();
  return plan;
}

}  // namespace spv2wgsl::command
