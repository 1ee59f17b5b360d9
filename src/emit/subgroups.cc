// Subgroup operations. A scan or clustered reduction that WGSL lacks is a loop over the lanes:
//
//   subgroupInclusiveMax(v)    ->    total = lowest;
//                                    for each lane i { if i is active && i <= lane {
//                                      total = max(total, subgroupShuffle(v, i)); } }
//
// Every lane shuffles in every round, and the condition is a `select`.
#include <limits>

#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

using spv::GroupOperation;
using spv::Op;
using W = wgsl::Op;

enum class Sign : uint8_t { kOwn, kSigned, kUnsigned };

struct Reduction {
  Op op;
  const wgsl::Builtin* reduce;
  W combine;  // kLess for a minimum and kGreater for a maximum.
  Sign sign = Sign::kOwn;
};

constexpr Reduction kReductions[] = {
    {Op::OpGroupNonUniformIAdd, &fn::kSubgroupAdd, W::kAdd},
    {Op::OpGroupNonUniformFAdd, &fn::kSubgroupAdd, W::kAdd},
    {Op::OpGroupNonUniformIMul, &fn::kSubgroupMul, W::kMultiply},
    {Op::OpGroupNonUniformFMul, &fn::kSubgroupMul, W::kMultiply},
    {Op::OpGroupNonUniformSMin, &fn::kSubgroupMin, W::kLess, Sign::kSigned},
    {Op::OpGroupNonUniformUMin, &fn::kSubgroupMin, W::kLess, Sign::kUnsigned},
    {Op::OpGroupNonUniformFMin, &fn::kSubgroupMin, W::kLess},
    {Op::OpGroupNonUniformSMax, &fn::kSubgroupMax, W::kGreater, Sign::kSigned},
    {Op::OpGroupNonUniformUMax, &fn::kSubgroupMax, W::kGreater, Sign::kUnsigned},
    {Op::OpGroupNonUniformFMax, &fn::kSubgroupMax, W::kGreater},
    {Op::OpGroupNonUniformBitwiseAnd, &fn::kSubgroupAnd, W::kAnd},
    {Op::OpGroupNonUniformBitwiseOr, &fn::kSubgroupOr, W::kOr},
    {Op::OpGroupNonUniformBitwiseXor, &fn::kSubgroupXor, W::kXor},
    {Op::OpGroupNonUniformLogicalAnd, &fn::kSubgroupAnd, W::kAnd},
    {Op::OpGroupNonUniformLogicalOr, &fn::kSubgroupOr, W::kOr},
    {Op::OpGroupNonUniformLogicalXor, &fn::kSubgroupXor, W::kXor},
};

struct Exchange {
  Op op;
  const wgsl::Builtin* builtin;
  W to_lane =
      W::kNone;  // How the operand, if WGSL wants it uniform, leads from this lane to another.
};

constexpr Exchange kExchanges[] = {
    {Op::OpGroupNonUniformBroadcastFirst, &fn::kSubgroupBroadcastFirst},
    {Op::OpSubgroupFirstInvocationKHR, &fn::kSubgroupBroadcastFirst},
    {Op::OpGroupNonUniformBroadcast, &fn::kSubgroupShuffle},
    {Op::OpSubgroupReadInvocationKHR, &fn::kSubgroupShuffle},
    {Op::OpGroupNonUniformShuffle, &fn::kSubgroupShuffle},
    {Op::OpGroupNonUniformShuffleXor, &fn::kSubgroupShuffleXor, W::kXor},
    {Op::OpGroupNonUniformShuffleUp, &fn::kSubgroupShuffleUp, W::kSubtract},
    {Op::OpGroupNonUniformShuffleDown, &fn::kSubgroupShuffleDown, W::kAdd},
};

class SubgroupEmitter {
 public:
  SubgroupEmitter(Body& body, const Instruction& inst)
      : body_(body),
        builder_(body.builder),
        inst_(inst),
        mask_type_(body.types.Vector(TypeKind::kU32, 4)) {}

  const Expr* Emit() {
    const Type* type = body_.TypeOf(inst_.type);
    if (const Reduction* row = FindRow(kReductions, inst_.op)) return Reduce(*row);
    switch (inst_.op) {
      case Op::OpGroupNonUniformElect:
        return Call(fn::kSubgroupElect, type, {});
      case Op::OpGroupNonUniformAll:
      case Op::OpSubgroupAllKHR:
        return Call(fn::kSubgroupAll, type, {Operand()});
      case Op::OpGroupNonUniformAny:
      case Op::OpSubgroupAnyKHR:
        return Call(fn::kSubgroupAny, type, {Operand()});
      case Op::OpGroupNonUniformBallot:
      case Op::OpSubgroupBallotKHR:
        return Call(fn::kSubgroupBallot, type, {Operand()});
      case Op::OpGroupNonUniformAllEqual:
      case Op::OpSubgroupAllEqualKHR: {
        const Expr* value = Numbers(Operand());
        const Expr* equal = builder_.Binary(
            W::kEqual, value, Call(fn::kSubgroupBroadcastFirst, value->type, {value}));
        return Call(fn::kSubgroupAll, type, {builder_.Builtin(fn::kAll, type, {equal})});
      }
      case Op::OpGroupNonUniformInverseBallot:
        return BitOf(Operand(), Lane());
      case Op::OpGroupNonUniformBallotBitExtract:
        return BitOf(Operand(), Argument());
      case Op::OpGroupNonUniformBallotFindLSB:
        return AskBallot("ballot_lowest", Operand(), Size());
      case Op::OpGroupNonUniformBallotFindMSB:
        return AskBallot("ballot_highest", Operand(), Size());
      case Op::OpGroupNonUniformBallotBitCount:
        return AskBallot("ballot_count", Operand(), LanesTakingPart());
      default:
        return Move(Numbers(Operand()));
    }
  }

 private:
  const Expr* Operand() { return body_.Get(operands_.value); }
  const Expr* Argument() { return body_.Integer(operands_.argument, false); }
  const Expr* Lane() { return body_.ImplicitValue(Implicit::kLane); }
  const Expr* Size() { return body_.ImplicitValue(Implicit::kSubgroupSize); }
  GroupOperation Operation() const { return operands_.operation; }

  const Expr* Call(const wgsl::Builtin& builtin, const Type* result, wgsl::Args args) {
    return builder_.Builtin(builtin, result, args);
  }

  // WGSL moves only numbers between lanes.
  const Expr* Numbers(const Expr* value) {
    return value->type->Scalar()->Is(TypeKind::kBool) ? builder_.Convert(TypeKind::kU32, value)
                                                      : value;
  }

  const Expr* BitOf(const Expr* mask, const Expr* index) {
    return builder_.CallHelper("ballot_bit", nullptr, body_.types.Bool(), {mask, index});
  }

  // The lanes below this one count towards a scan or a reduction.
  const Expr* LanesTakingPart() {
    if (Operation() == GroupOperation::Reduce) return Size();
    return builder_.Binary(W::kAdd, Lane(),
                           builder_.U32(Operation() == GroupOperation::InclusiveScan ? 1 : 0));
  }

  const Expr* AskBallot(std::string_view helper, const Expr* ballot, const Expr* lanes) {
    const Expr* mask = builder_.CallHelper("lanes_below", nullptr, mask_type_, {lanes});
    return builder_.CallHelper(helper, nullptr, body_.types.U32(),
                               {builder_.Binary(W::kAnd, ballot, mask)});
  }

  const Expr* Move(const Expr* value) {
    const Type* type = value->type;
    const Expr* index = operands_.argument != 0 ? Argument() : nullptr;
    if (const Exchange* row = FindRow(kExchanges, inst_.op)) {
      if (row->to_lane != W::kNone && index != nullptr &&
          body_.module[operands_.argument].op != Op::OpConstant)
        return Call(fn::kSubgroupShuffle, type,
                    {value, builder_.Binary(row->to_lane, Lane(), index)});
      return index != nullptr ? Call(*row->builtin, type, {value, index})
                              : Call(*row->builtin, type, {value});
    }
    if (index == nullptr) {
      body_.env.Invalid("a subgroup operation lacks an operand");
      return value;
    }
    if (inst_.op == Op::OpGroupNonUniformRotateKHR) {
      const Expr* last = builder_.Binary(
          W::kSubtract,
          operands_.cluster_size != 0 ? body_.Integer(operands_.cluster_size, false) : Size(),
          builder_.U32(1));
      const Expr* within = builder_.Binary(W::kAnd, builder_.Binary(W::kAdd, Lane(), index), last);
      const Expr* cluster = builder_.Binary(W::kAnd, Lane(), builder_.Unary(W::kComplement, last));
      return Call(fn::kSubgroupShuffle, type, {value, builder_.Binary(W::kOr, cluster, within)});
    }
    const bool swaps = inst_.op == Op::OpGroupNonUniformQuadSwap;
    const auto from = [&](uint32_t i) {
      constexpr const wgsl::Builtin* kSwaps[] = {&fn::kQuadSwapX, &fn::kQuadSwapY,
                                                 &fn::kQuadSwapDiagonal, &fn::kQuadSwapDiagonal};
      return swaps ? Call(*kSwaps[i], type, {value})
                   : Call(fn::kQuadBroadcast, type, {value, builder_.U32(i)});
    };
    if (index->Is(wgsl::ExprKind::kLiteral)) return from(index->bits & 3);
    return builder_.Index(
        builder_.Construct(body_.types.Array(type, 4), {from(0), from(1), from(2), from(3)}),
        index);
  }

  const Expr* Identity(const Reduction& row, const Type* type) {
    const bool is_minimum = row.combine == W::kLess;
    if (is_minimum || row.combine == W::kGreater) {
      constexpr float kInfinity = std::numeric_limits<float>::infinity();
      if (type->IsFloat()) return builder_.Float(type, is_minimum ? kInfinity : -kInfinity);
      const uint32_t highest = row.sign == Sign::kSigned ? INT32_MAX : UINT32_MAX;
      const uint32_t lowest = row.sign == Sign::kSigned ? ~highest : 0;
      return builder_.Integer(type, is_minimum ? highest : lowest);
    }
    if (row.combine == W::kMultiply)
      return type->IsFloat() ? builder_.Float(type, 1) : builder_.Integer(type, 1);
    return builder_.Integer(type, row.combine == W::kAnd ? UINT32_MAX : 0);
  }

  const Expr* Reduce(const Reduction& row) {
    const Expr* value = body_.Let(row.sign == Sign::kOwn
                                      ? Numbers(Operand())
                                      : body_.Integer(operands_.value, row.sign == Sign::kSigned));
    const Type* type = value->type;
    if (Operation() == GroupOperation::Reduce) return Call(*row.reduce, type, {value});
    const bool clustered = Operation() == GroupOperation::ClusteredReduce;
    if (!clustered && Operation() != GroupOperation::InclusiveScan &&
        Operation() != GroupOperation::ExclusiveScan)
      body_.env.Unsupported("a partitioned subgroup operation", "use clusters");
    if (!clustered && (row.combine == W::kAdd || row.combine == W::kMultiply)) {
      constexpr const wgsl::Builtin* kScans[2][2] = {
          {&fn::kSubgroupInclusiveAdd, &fn::kSubgroupExclusiveAdd},
          {&fn::kSubgroupInclusiveMul, &fn::kSubgroupExclusiveMul}};
      return Call(*kScans[row.combine == W::kAdd ? 0 : 1]
                         [Operation() == GroupOperation::InclusiveScan ? 0 : 1],
                  type, {value});
    }

    const Expr* active = body_.Let(Call(fn::kSubgroupBallot, mask_type_, {builder_.Bool(true)}));
    const Expr* total = body_.Temporary(type, "total");
    body_.Assign(total, Identity(row, type));
    body_.Repeat(Size(), [&](const Expr* i) {
      const Expr* other = body_.Let(Call(fn::kSubgroupShuffle, type, {value, i}));
      const Expr* counts =
          clustered ? builder_.Binary(W::kLess, builder_.Binary(W::kXor, i, Lane()), Argument())
                    : builder_.Binary(W::kLess, i, LanesTakingPart());
      const Expr* combined = wgsl::IsComparison(row.combine)
                                 ? builder_.Builtin(row.combine == W::kLess ? fn::kMin : fn::kMax,
                                                    type, {total, other})
                                 : builder_.Binary(row.combine, total, other);
      body_.Assign(total, builder_.Select(total, combined, builder_.And(BitOf(active, i), counts)));
    });
    return total;
  }

  Body& body_;
  wgsl::Builder& builder_;
  const Instruction& inst_;
  const spirv::SubgroupOperation operands_ = As<spirv::SubgroupOperation>(inst_);
  const Type* mask_type_;
};

}  // namespace

void EmitSubgroup(Body& body, const Instruction& inst) {
  body.env.Require(target::kSubgroups);
  const Expr* result = SubgroupEmitter(body, inst).Emit();
  const Type* type = body.TypeOf(inst.type);
  body.DefineInteger(inst, type->Scalar()->Is(TypeKind::kBool)
                               ? body.builder.Convert(TypeKind::kBool, result)
                               : result);
}

}  // namespace spv2wgsl::emit
