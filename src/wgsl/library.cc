#include "wgsl/library.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"

namespace spv2wgsl::wgsl {
namespace {

constexpr std::string_view kFiles[] = {
#include "wgsl_library.inc"
};

constexpr std::pair<std::string_view, target::TypeKind> kAliases[] = {
    {"U", target::TypeKind::kU32},
    {"I", target::TypeKind::kI32},
    {"F", target::TypeKind::kF32},
    {"B", target::TypeKind::kBool}};

// The identifier or number that `text` starts with.
std::string_view WordOf(std::string_view text) {
  const auto is_part = [](unsigned char c) { return absl::ascii_isalnum(c) || c == '_'; };
  return {text.begin(), std::ranges::find_if_not(text, is_part)};
}

std::string_view LineOf(std::string_view text) { return text.substr(0, text.find('\n') + 1); }

using Index = absl::flat_hash_map<std::string_view, LibraryEntry>;

void AddDeclarations(std::string_view file, Index& index) {
  bool is_generic = false;
  while (!file.empty()) {
    std::string_view text = LineOf(file);
    const std::string_view keyword = WordOf(text);
    is_generic |= keyword == "alias";
    if (!keyword.empty() && keyword != "alias") {
      const bool has_braces = keyword == "fn" || keyword == "struct";
      const std::string_view ending = has_braces ? "\n}\n" : ";\n";
      text = file.substr(0, file.find(ending) + ending.size());
      const std::string_view name = WordOf(text.substr(text.find(' ') + 1));
      index[name] = {name, text, is_generic && keyword == "fn"};
    }
    file.remove_prefix(text.size());
  }
}

}  // namespace

const LibraryEntry* FindInLibrary(std::string_view name) {
  static const Index* const kIndex = [] {
    auto* index = new Index(256);
    for (const std::string_view file : kFiles) AddDeclarations(file, *index);
    return index;
  }();
  const auto found = kIndex->find(name);
  return found != kIndex->end() ? &found->second : nullptr;
}

std::string Instantiate(const LibraryEntry& entry, const target::Type* variant,
                        target::Types& types,
                        const std::function<std::string_view(const LibraryEntry&)>& rename) {
  const auto spell = [&](std::string_view word) {
    if (entry.is_generic && word == "T") return variant->name;
    for (const auto& [alias, scalar] : kAliases) {
      if (entry.is_generic && word == alias) return types.Like(variant, scalar)->name;
    }
    const LibraryEntry* other = FindInLibrary(word);
    return other != nullptr ? rename(*other) : word;
  };
  std::string text;
  for (std::string_view rest = entry.text; !rest.empty();) {
    std::string_view line = LineOf(rest);
    rest.remove_prefix(line.size());
    if (line.substr(line.find_first_not_of(' ')).starts_with("//")) continue;
    while (!line.empty()) {
      const std::string_view word = WordOf(line);
      const bool is_name = !word.empty() && !text.ends_with('.');
      const size_t length = std::max<size_t>(word.size(), 1);
      text += is_name ? spell(word) : line.substr(0, length);
      line.remove_prefix(length);
    }
  }
  return text;
}

}  // namespace spv2wgsl::wgsl
