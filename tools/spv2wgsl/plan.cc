#include "plan.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace spv2wgsl::command {
namespace {

namespace fs = std::filesystem;

Diagnostic Usage(std::string message, std::string hint = {}) {
  return {.code = "usage", .message = std::move(message), .hint = std::move(hint)};
}

bool HasModuleExtension(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return extension == ".spv" || extension == ".spvasm";
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

// `name` is the input's path below the output folders: a/b.vert.spv gives a/b.vert.wgsl.
Job JobInFolders(const Arguments& arguments, const fs::path& input, fs::path name) {
  if (HasModuleExtension(name)) name.replace_extension();
  Job job{.input = input, .output = (arguments.out_dir / name).concat(".wgsl")};
  if (!arguments.reflection_dir.empty()) {
    job.reflection = (arguments.reflection_dir / name).concat(".json");
  }
  return job;
}

std::optional<Diagnostic> AddFolder(const Arguments& arguments, const fs::path& folder,
                                    std::vector<Job>& jobs) {
  std::vector<fs::path> modules;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    if (HasModuleExtension(*entry) && !IsFolder(*entry)) modules.push_back(*entry);
  }
  if (error) {
    return Diagnostic{.code = "io",
                      .message = "cannot read all of " + folder.string() + ": " + error.message()};
  }
  if (modules.empty()) return Usage(folder.string() + " holds no .spv or .spvasm file");
  std::ranges::sort(modules);
  for (const fs::path& module : modules) {
    jobs.push_back(JobInFolders(arguments, module, module.lexically_relative(folder)));
  }
  return std::nullopt;
}

// One name for each file, however it was spelled. Each folder is resolved once, since this runs
// before any work can be shared among the cores.
class Identities {
 public:
  std::string Of(const fs::path& path) {
    if (path == "-") return "-";
    std::error_code error;
    if (fs::is_symlink(path, error)) return Resolve(path);
    const auto [folder, is_new] = folders_.try_emplace(path.parent_path().string());
    if (is_new) folder->second = Resolve(path.has_parent_path() ? path.parent_path() : ".");
    return (fs::path(folder->second) / path.filename()).string();
  }

 private:
  static std::string Resolve(const fs::path& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
    return (error ? path : canonical).string();
  }

  std::map<std::string, std::string> folders_;
};

std::optional<Diagnostic> FindOverwrite(const std::vector<Job>& jobs) {
  Identities identities;
  std::map<std::string, std::string> roles;
  for (const Job& job : jobs) {
    if (job.input != "-") roles.emplace(identities.Of(job.input), "an input");
  }
  for (const Job& job : jobs) {
    for (const auto& [path, what] : {std::pair{&job.output, "the output for "},
                                     std::pair{&job.reflection, "the reflection for "}}) {
      if (path->empty() || *path == "/dev/null") continue;
      const std::string role = what + job.input.string();
      if (const auto [other, is_new] = roles.emplace(identities.Of(*path), role); !is_new) {
        const std::string name = *path == "-" ? "standard output" : path->string();
        return Usage(name + " would be both " + other->second + " and " + role,
                     "give them different names; a folder as input keeps its subfolders apart");
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::variant<std::vector<Job>, Diagnostic> Plan(const Arguments& arguments) {
  std::vector<Job> jobs;
  if (arguments.out_dir.empty()) {
    if (arguments.inputs.size() > 1 || IsFolder(arguments.inputs[0])) {
      return Usage("several inputs, or a folder, need --out-dir");
    }
    if (arguments.output.empty()) return Usage("--output needs a name");
    jobs.push_back({arguments.inputs[0], arguments.output, arguments.reflection});
  } else {
    for (const std::string& name : arguments.inputs) {
      const fs::path input = name;
      if (input == "-") return Usage("standard input has no name to use in --out-dir", "use -o");
      if (!IsFolder(input)) {
        jobs.push_back(JobInFolders(arguments, input, input.filename()));
      } else if (auto error = AddFolder(arguments, input, jobs)) {
        return *std::move(error);
      }
    }
  }
  if (auto error = FindOverwrite(jobs)) return *std::move(error);
  return jobs;
}

}  // namespace spv2wgsl::command
