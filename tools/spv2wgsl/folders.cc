#include "folders.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "files.h"

namespace spv2wgsl::command {
namespace {

namespace fs = std::filesystem;

Outcome Skipped(const fs::path& path, const std::string& what) {
  return {.input = path.string(),
          .diagnostics = {{.severity = Diagnostic::Severity::kWarning,
                           .code = "skipped",
                           .message = "skipped, because it is " + what}}};
}

bool Holds(const fs::path& outer, const fs::path& inner) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

class Walk {
 public:
  Walk(std::vector<fs::path>& modules, std::vector<Outcome>& skipped)
      : modules_(modules), skipped_(skipped) {}

  std::optional<Diagnostic> Folder(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && std::ranges::any_of(open_, [&](const fs::path& p) { return Holds(real, p); })) {
      skipped_.push_back(Skipped(folder, "a symbolic link to a folder that holds it"));
      return std::nullopt;
    }
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
      entries.push_back(*entry);
    }
    if (error) {
      return Diagnostic{.code = "io",
                        .message = "cannot read " + folder.string() + ": " + error.message()};
    }
    std::sort(entries.begin(), entries.end());

    open_.push_back(real);
    for (const fs::directory_entry& entry : entries) {
      if (!entry.is_directory(error)) {
        File(entry);
      } else if (auto failure = Folder(entry)) {
        return failure;
      }
    }
    open_.pop_back();
    return std::nullopt;
  }

 private:
  void File(const fs::directory_entry& entry) {
    std::error_code error;
    const bool is_broken_link = entry.is_symlink(error) && !entry.exists(error);
    if (!HasModuleExtension(entry)) {
      // It may have been meant as a subfolder.
      if (is_broken_link) {
        const std::string target = fs::read_symlink(entry, error).string();
        skipped_.push_back(Skipped(entry, "a symbolic link to " + target + ", which is missing"));
      }
    } else if (!is_broken_link && entry.is_other(error)) {
      // Reading it could wait for ever.
      skipped_.push_back(Skipped(entry, "a pipe, a socket or a device"));
    } else if (auto warning = SkipIfAppleDouble(entry)) {
      skipped_.push_back(*std::move(warning));
    } else {
      modules_.push_back(entry);  // A broken link is a missing module, and fails when it is read.
    }
  }

  std::vector<fs::path>& modules_;
  std::vector<Outcome>& skipped_;
  std::vector<fs::path> open_;  // The folders that the walk is in, without links.
};

}  // namespace

bool HasModuleExtension(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return extension == ".spv" || extension == ".spvasm";
}

std::optional<Diagnostic> FindModules(const fs::path& folder, std::vector<fs::path>& modules,
                                      std::vector<Outcome>& skipped) {
  return Walk(modules, skipped).Folder(folder);
}

std::optional<Outcome> SkipIfAppleDouble(const fs::path& path) {
  constexpr std::string_view kMagic("\0\x05\x16\x07", 4);
  std::error_code ignored;
  std::string start;
  if (!path.filename().string().starts_with("._") || !fs::is_regular_file(path, ignored) ||
      ReadFile(path, kMagic.size(), start) || start != kMagic) {
    return std::nullopt;
  }
  return Skipped(path, "an AppleDouble file, in which macOS keeps another file's attributes");
}

}  // namespace spv2wgsl::command
