// Which file a name stands for, however it is spelled: through symbolic links, as a hard link, or
// as a descriptor that the shell opened ("-", /dev/stdout, /dev/fd/3).
#ifndef SPV2WGSL_TOOLS_SPV2WGSL_PLACES_H_
#define SPV2WGSL_TOOLS_SPV2WGSL_PLACES_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

namespace spv2wgsl::command {

// A device and an inode.
using FileId = std::pair<uint64_t, uint64_t>;

struct Place {
  std::filesystem::path path;     // Absolute, with no symbolic link but a descriptor's.
  std::optional<int> descriptor;  // One that this process has open.
  // What is there must be added to and not replaced: a descriptor, a device or a pipe.
  bool is_stream = false;
  bool is_regular_file = false;
  // Only of what exists and gives back what is written to it, which a terminal does not.
  std::optional<FileId> id;
};

// Resolves each folder once, since a batch is planned before any work is shared among the cores.
class Places {
 public:
  Place OfInput(const std::filesystem::path& name);
  Place OfOutput(const std::filesystem::path& name);

 private:
  Place Follow(const std::filesystem::path& name);
  const std::filesystem::path& Folder(const std::filesystem::path& name);

  std::map<std::filesystem::path, std::filesystem::path> folders_;
};

}  // namespace spv2wgsl::command

#endif  // SPV2WGSL_TOOLS_SPV2WGSL_PLACES_H_
