// A list of operands, written as one letter for each. Those after '?' may be absent, and those
// after
// '*' repeat, perhaps not at all. What a letter means is up to the table that uses it.
#ifndef SPV2WGSL_LOAD_PATTERN_H_
#define SPV2WGSL_LOAD_PATTERN_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace spv2wgsl::load {

class Pattern {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor)
  consteval Pattern(const char* text) {
    for (const char c : std::string_view(text)) {
      if (c == '?' || c == '*') required_ = std::min(required_, size_);
      if (c == '*') repeat_ = size_;
      if (c != '?' && c != '*') letters_[size_++] = c;
    }
    required_ = std::min(required_, size_);
    repeat_ = std::min(repeat_, size_);
  }

  // The letter of operand number `index`, or 0 if there can be no such operand.
  char operator[](size_t index) const {
    if (index < size_) return letters_[index];
    const size_t period = size_ - repeat_;
    if (period == 0) return 0;
    return letters_[repeat_ + (period == 1 ? 0 : (index - repeat_) % period)];
  }

  // Whether the list may end after `count` operands, each of which has a letter.
  bool MayEndAt(size_t count) const {
    const size_t period = size_ - repeat_;
    return count >= required_ && (period <= 1 || (count - repeat_) % period == 0);
  }

 private:
  std::array<char, 9> letters_ = {};
  uint8_t size_ = 0;
  uint8_t required_ = UINT8_MAX;
  uint8_t repeat_ = UINT8_MAX;
};

// For each key below `kSize`, the row whose range from `first` to `last` holds it, or null.
template <size_t kSize, typename Row, size_t kRows>
consteval std::array<const Row*, kSize> IndexRows(const Row (&rows)[kRows]) {
  std::array<const Row*, kSize> index = {};
  for (const Row& row : rows) {
    for (auto key = static_cast<size_t>(row.first);
         key <= static_cast<size_t>(row.last) && key < kSize; ++key) {
      index[key] = &row;
    }
  }
  return index;
}

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_PATTERN_H_
