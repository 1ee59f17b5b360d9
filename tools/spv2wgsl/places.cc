#include "places.h"

#include <sys/stat.h>

#include <string>
#include <system_error>

#include "absl/strings/numbers.h"

namespace spv2wgsl::command {
namespace {

namespace fs = std::filesystem;

constexpr int kStandardInput = 0;
constexpr int kStandardOutput = 1;
constexpr int kMaxLinks = 40;  // As on Linux.

// /dev/fd, or on Linux where it leads: /proc/PID/fd, also that of a thread or another process.
bool ListsDescriptors(const fs::path& folder) {
  return folder == "/dev/fd" ||
         (folder.filename() == "fd" && folder.string().starts_with("/proc/"));
}

Place Inspect(Place place) {
  struct stat status = {};
  const int failed = place.descriptor ? fstat(*place.descriptor, &status)
                                      : stat(place.path.string().c_str(), &status);
  if (failed != 0) return place;
  place.is_regular_file = (status.st_mode & S_IFMT) == S_IFREG;
  place.is_stream |= !place.is_regular_file;
#ifndef _WIN32  // Its stat gives no inode, so there the path alone tells files apart.
  if (!S_ISCHR(status.st_mode) && !S_ISSOCK(status.st_mode)) {
    place.id = {status.st_dev, status.st_ino};
  }
#endif
  return place;
}

}  // namespace

Place Places::OfInput(const fs::path& name) {
  return Inspect(name == "-" ? Place{name, kStandardInput, true} : Follow(name));
}

Place Places::OfOutput(const fs::path& name) {
  return Inspect(name == "-" ? Place{name, kStandardOutput, true} : Follow(name));
}

// `weakly_canonical` would stop at a link whose target does not exist yet, and would go on through
// a descriptor to the file that it has open.
Place Places::Follow(const fs::path& name) {
  fs::path path = name;
  for (int links = 0; links <= kMaxLinks; ++links) {
    const fs::path& folder = Folder(path.parent_path());
    path = folder / path.filename();
    if (int number = 0;
        ListsDescriptors(folder) && absl::SimpleAtoi(path.filename().string(), &number)) {
      const bool is_own = folder == Folder("/dev/fd");
      return {path, is_own ? std::optional(number) : std::nullopt, true};
    }
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return {path};
    path = folder / target;
  }
  return {.path = name, .is_stream = true};  // Opening it reports the loop.
}

const fs::path& Places::Folder(const fs::path& name) {
  const auto [entry, is_new] = folders_.try_emplace(name);
  if (is_new) {
    std::error_code error;
    entry->second = fs::weakly_canonical(fs::absolute(name.empty() ? "." : name, error), error);
    if (error) entry->second = name;
  }
  return entry->second;
}

}  // namespace spv2wgsl::command
