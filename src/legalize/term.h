// A value of the output, with C++'s operators, so that an expansion reads as its formula:
//
//   (a & b) + ((a ^ b) >> 1)      OpBitwiseAnd, OpBitwiseXor, OpShiftRightLogical, OpIAdd
//
// Operators are those of unsigned integers, or of booleans, and work lane by lane. A number takes
// the type of the term that it meets. C++ leaves open the order in which operands are evaluated, so
// a term only records its instruction, and `id()` writes it, operands first and from left to right.
#ifndef SPV2WGSL_LEGALIZE_TERM_H_
#define SPV2WGSL_LEGALIZE_TERM_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "legalize/builder.h"

namespace spv2wgsl::legalize {

class Term {
 public:
  // A term, or a number.
  class Operand;

  Term(Builder& out, Id value);

  Id id() const;
  // Of a lane. It is 1 for a boolean.
  uint32_t bits() const { return node_->bits; }

  Term Number(uint64_t value) const;
  Term Apply(spv::Op op) const;
  Term Apply(spv::Op op, const Operand& right) const;
  Term Apply(GLSLstd450 op) const;
  Term Apply(GLSLstd450 op, const Operand& right) const;
  Term Test(spv::Op comparison, const Operand& right) const;
  Term IsNegative() const;
  Term Resize(uint32_t bits) const;
  // An instruction whose result is a float, or an integer, of this term's width.
  Term ToFloat(spv::Op op = spv::Op::OpBitcast) const;
  Term ToInteger(spv::Op op = spv::Op::OpBitcast) const;
  // This term is the condition.
  Term Choose(const Term& if_true, const Operand& if_false) const;
  // Any other instruction of this width: `write` gets the values of this term and of `others`.
  Term With(std::vector<Term> others, std::function<Id(Builder&, const Ids&)> write) const;

 private:
  struct Node {
    Builder* out = nullptr;
    uint32_t bits = 0;
    std::vector<Term> operands;
    std::function<Id(Builder&, const Ids&)> write;
    Id id = 0;
  };

  explicit Term(Node node) : node_(std::make_shared<Node>(std::move(node))) {}
  Term WithWidth(uint32_t bits) const;

  std::shared_ptr<Node> node_;
};

class Term::Operand {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Operand(const Term& term) : term_(&term) {}
  Operand(uint64_t number) : number_(number) {}
  // NOLINTEND(google-explicit-constructor)

  Term Beside(const Term& other) const { return term_ != nullptr ? *term_ : other.Number(number_); }

 private:
  const Term* term_ = nullptr;
  uint64_t number_ = 0;
};

Term operator+(const Term& a, const Term::Operand& b);
Term operator-(const Term& a, const Term::Operand& b);
Term operator*(const Term& a, const Term::Operand& b);
Term operator&(const Term& a, const Term::Operand& b);
Term operator|(const Term& a, const Term::Operand& b);
Term operator^(const Term& a, const Term::Operand& b);
Term operator<<(const Term& a, const Term::Operand& b);
Term operator>>(const Term& a, const Term::Operand& b);
Term operator<(const Term& a, const Term::Operand& b);
Term operator~(const Term& a);
Term Equal(const Term& a, const Term::Operand& b);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_TERM_H_
