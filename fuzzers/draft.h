// A module as a list of instructions that is cheap to edit, and the random choices that edits make.
#ifndef SPV2WGSL_FUZZERS_DRAFT_H_
#define SPV2WGSL_FUZZERS_DRAFT_H_

#include <cstdint>
#include <initializer_list>
#include <random>
#include <set>
#include <span>
#include <vector>

#include "spirv/unified1/spirv.hpp11"

namespace spv2wgsl::fuzz {

struct Line {
  spv::Op op = spv::Op::OpNop;
  uint32_t type = 0;
  uint32_t id = 0;
  std::vector<uint32_t> words;  // After the type and the id.
  std::vector<uint32_t> ids;    // Which of `words` are ids. Empty on a line that an edit added.
};

class Draft {
 public:
  static constexpr size_t kNone = SIZE_MAX;

  explicit Draft(uint32_t seed) : random_(seed) {}

  bool Parse(std::span<const uint32_t> words);
  std::vector<uint32_t> Words() const;

  uint32_t Below(size_t count) { return static_cast<uint32_t>(random_() % count); }
  uint32_t Pick(std::initializer_list<uint32_t> values) {
    return values.begin()[Below(values.size())];
  }
  // The position of a random line that `accept` takes, or kNone.
  template <typename Accept>
  size_t Any(const Accept& accept) {
    size_t chosen = kNone;
    for (size_t at = 0, count = 0; at < lines.size(); ++at) {
      if (accept(lines[at], at) && Below(++count) == 0) chosen = at;
    }
    return chosen;
  }
  size_t First(spv::Op op) const;
  // A copy, since edits move lines. An OpNop if there is none.
  Line Definition(uint32_t id) const;
  // A value of `type` that the line at `use` may name, or 0.
  uint32_t AnyValue(uint32_t type, size_t use);

  uint32_t NewId() { return header[3]++; }
  void Insert(size_t at, Line line);
  // Adds a module-scope declaration, which `Words` writes after the others, and returns its id.
  uint32_t Declare(spv::Op op, uint32_t type, std::vector<uint32_t> words);
  // The same for a type, unless the module has it.
  uint32_t Type(spv::Op op, const std::vector<uint32_t>& words);
  // Adds a capability, which `Words` writes first, unless the module has it.
  void Enable(spv::Capability capability);

  std::vector<uint32_t> header;
  std::vector<Line> lines;

 private:
  std::set<spv::Capability> enabled_;
  std::vector<Line> declared_;
  std::minstd_rand random_;
};

inline bool Between(spv::Op op, spv::Op first, spv::Op last) { return first <= op && op <= last; }

}  // namespace spv2wgsl::fuzz

#endif  // SPV2WGSL_FUZZERS_DRAFT_H_
