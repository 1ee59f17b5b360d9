#include "legalize/term.h"

#include <utility>

namespace spv2wgsl::legalize {

using enum spv::Op;

Term::Term(Builder& out, Id value)
    : Term(Node{&out,
                out.IsBool(out.TypeId(value)) ? 1 : out.Bits(out.TypeId(value)),
                {},
                [value](Builder&, const Ids&) { return value; }}) {}

Id Term::id() const {
  if (node_->id == 0) {
    Ids values;
    for (const Term& operand : node_->operands) values.push_back(operand.id());
    node_->id = node_->write(*node_->out, values);
  }
  return node_->id;
}

Term Term::With(std::vector<Term> others, std::function<Id(Builder&, const Ids&)> write) const {
  others.insert(others.begin(), *this);
  return Term(Node{node_->out, bits(), std::move(others), std::move(write)});
}

Term Term::WithWidth(uint32_t bits) const {
  node_->bits = bits;
  return *this;
}

Term Term::Number(uint64_t value) const {
  return With({},
              [=](Builder& out, const Ids& v) { return out.Constant(out.TypeId(v[0]), value); });
}

Term Term::Apply(spv::Op op) const {
  return With({}, [=](Builder& out, const Ids& v) { return out.Emit(op, out.TypeId(v[0]), v); });
}

Term Term::Apply(spv::Op op, const Operand& right) const {
  return With({right.Beside(*this)},
              [=](Builder& out, const Ids& v) { return out.Binary(op, v[0], v[1]); });
}

Term Term::Apply(GLSLstd450 op) const {
  return With({},
              [=](Builder& out, const Ids& v) { return out.EmitGlsl(op, out.TypeId(v[0]), v); });
}

Term Term::Apply(GLSLstd450 op, const Operand& right) const {
  return With({right.Beside(*this)},
              [=](Builder& out, const Ids& v) { return out.EmitGlsl(op, out.TypeId(v[0]), v); });
}

Term Term::Test(spv::Op comparison, const Operand& right) const {
  return With({right.Beside(*this)},
              [=](Builder& out, const Ids& v) { return out.Compare(comparison, v[0], v[1]); })
      .WithWidth(1);
}

Term Term::IsNegative() const { return Test(OpSLessThan, 0); }

Term Term::Resize(uint32_t bits) const {
  return With({}, [=](Builder& out, const Ids& v) { return out.Resize(v[0], bits); })
      .WithWidth(bits);
}

Term Term::ToFloat(spv::Op op) const {
  return With({}, [op, width = bits()](Builder& out, const Ids& v) {
    return out.Emit(op, out.Like(out.TypeId(v[0]), out.Float(width)), v);
  });
}

Term Term::ToInteger(spv::Op op) const {
  return With({}, [op, width = bits()](Builder& out, const Ids& v) {
    return out.Emit(op, out.Like(out.TypeId(v[0]), out.Int(width)), v);
  });
}

Term Term::Choose(const Term& if_true, const Operand& if_false) const {
  return With({if_true, if_false.Beside(if_true)},
              [](Builder& out, const Ids& v) { return out.Select(v[0], v[1], v[2]); })
      .WithWidth(if_true.bits());
}

Term operator+(const Term& a, const Term::Operand& b) { return a.Apply(OpIAdd, b); }
Term operator-(const Term& a, const Term::Operand& b) { return a.Apply(OpISub, b); }
Term operator*(const Term& a, const Term::Operand& b) { return a.Apply(OpIMul, b); }
Term operator<<(const Term& a, const Term::Operand& b) { return a.Apply(OpShiftLeftLogical, b); }
Term operator>>(const Term& a, const Term::Operand& b) { return a.Apply(OpShiftRightLogical, b); }
Term operator<(const Term& a, const Term::Operand& b) { return a.Test(OpULessThan, b); }
Term operator~(const Term& a) { return a.Apply(a.bits() == 1 ? OpLogicalNot : OpNot); }
Term Equal(const Term& a, const Term::Operand& b) { return a.Test(OpIEqual, b); }

Term operator&(const Term& a, const Term::Operand& b) {
  return a.Apply(a.bits() == 1 ? OpLogicalAnd : OpBitwiseAnd, b);
}

Term operator|(const Term& a, const Term::Operand& b) {
  return a.Apply(a.bits() == 1 ? OpLogicalOr : OpBitwiseOr, b);
}

Term operator^(const Term& a, const Term::Operand& b) {
  return a.Apply(a.bits() == 1 ? OpLogicalNotEqual : OpBitwiseXor, b);
}

}  // namespace spv2wgsl::legalize
