// Prints expressions with the fewest parentheses and suffixes that keep their meaning.
#ifndef SPV2WGSL_WGSL_EXPRESSION_WRITER_H_
#define SPV2WGSL_WGSL_EXPRESSION_WRITER_H_

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "wgsl/ast.h"

namespace spv2wgsl::wgsl {

// A text buffer that stops growing at a limit.
class Output {
 public:
  explicit Output(size_t limit) : limit_(limit) {}

  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size() - size_ && !Grow(text.size())) return *this;
    std::copy(text.begin(), text.end(), buffer_.data() + size_);
    size_ += text.size();
    return *this;
  }
  Output& operator<<(uint64_t number) {
    char digits[20];
    return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
  }

  bool overflowed() const { return overflowed_; }
  size_t size() const { return size_; }
  std::string_view Range(size_t begin, size_t end) const {
    return {buffer_.data() + begin, end - begin};
  }

 private:
  bool Grow(size_t extra) {
    overflowed_ |= size_ + extra > limit_;
    if (!overflowed_) buffer_.resize(std::min(limit_, std::max<size_t>(2 * (size_ + extra), 4096)));
    return !overflowed_;
  }

  std::string buffer_;
  size_t size_ = 0;
  size_t limit_;
  bool overflowed_ = false;
};

class ExpressionWriter {
 public:
  // What a literal may leave to its context.
  enum class Suffix {
    kAlways,
    kUnlessDefault,  // None on i32 and f32, which an abstract literal becomes here anyway.
    kNever,          // The context has exactly its type.
  };

  explicit ExpressionWriter(Output& out) : out_(out) {}

  // Both mark what they name as used.
  void Write(const Expr* expr, Suffix suffix = Suffix::kUnlessDefault);
  void Write(const Type* type);

  bool wrote_f16() const { return wrote_f16_; }
  bool Wrote(const Type& structure) const {
    return structure.index < wrote_struct_.size() && wrote_struct_[structure.index];
  }

 private:
  void MarkUsed(const Type* type);
  void WriteLiteral(const Expr* literal, Suffix suffix);
  void WriteBinary(const Expr* expr);
  void WriteOperand(const Expr* operand, bool parenthesize, Suffix suffix);
  void WriteArguments(Exprs args, Suffix suffix);

  Output& out_;
  bool wrote_f16_ = false;
  std::vector<bool> wrote_struct_;
};

std::string_view Spelling(Op op);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_EXPRESSION_WRITER_H_
