// Writes the shader module that a Kernel module becomes.
//
// Types and constants are made once each. Functions nest, so that a helper can be written in the
// middle of its first caller, and the blocks of the input never need to be split. Every accessor
// is total, because lowering carries on after an error.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_BUILDER_H_
#define SPV2WGSL_LEGALIZE_KERNEL_BUILDER_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "spirv/module.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::legalize::kernel {

using Ids = std::vector<Id>;

class Builder {
 public:
  struct Node {
    spv::Op op = spv::Op::OpNop;
    Id type = 0;
    Id id = 0;
    Ids operands;
    Origin origin = {};

    uint32_t operator[](size_t index) const {
      return index < operands.size() ? operands[index] : 0;
    }
  };

  // What is added takes the origin that `at` has then. Ids start at `first_id`, so that a message
  // cannot confuse them with the input's.
  Builder(const Origin& at, Id first_id);

  const Node& operator[](Id id) const { return nodes_[id < nodes_.size() ? id : 0]; }
  Id TypeOf(Id value) const { return (*this)[value].type; }

  // Types. One lane is a scalar.
  Id Void() { return Shared(spv::Op::OpTypeVoid, 0, {}); }
  Id Bool() { return Shared(spv::Op::OpTypeBool, 0, {}); }
  Id Int(uint32_t bits) { return Shared(spv::Op::OpTypeInt, 0, {bits, 0}); }
  Id Float(uint32_t bits) { return Shared(spv::Op::OpTypeFloat, 0, {bits}); }
  Id Vector(Id scalar, uint32_t lanes);
  Id Array(Id element, uint32_t length);
  Id Pointer(spv::StorageClass storage, Id pointee);
  // `scalar`, in as many lanes as `type` has.
  Id Like(Id type, Id scalar) { return Vector(scalar, Lanes(type)); }
  Id Scalar(Id type) const;
  uint32_t Lanes(Id type) const;
  uint32_t Bits(Id type) const { return (*this)[Scalar(type)][0]; }
  bool IsFloat(Id type) const { return (*this)[Scalar(type)].op == spv::Op::OpTypeFloat; }
  bool IsBool(Id type) const { return (*this)[Scalar(type)].op == spv::Op::OpTypeBool; }

  // Declarations at module scope: one for all equal requests, or a new one.
  Id Shared(spv::Op op, Id type, const Ids& operands);
  Id Unique(spv::Op op, Id type, const Ids& operands);
  Id Constant(Id type, uint64_t bits);  // In every lane.
  Id U32(uint32_t value) { return Constant(Int(32), value); }
  Id Null(Id type);
  std::optional<uint64_t> ValueOf(Id scalar) const;
  // A Function variable belongs to the function being written.
  Id Variable(spv::StorageClass storage, Id type, std::string_view name, Id initializer = 0);
  Id Override(std::string_view name, uint32_t spec_id, uint32_t value);

  void Name(Id id, std::string_view name);
  void MemberName(Id type, uint32_t member, std::string_view name);
  void Decorate(Id id, spv::Decoration decoration, const Ids& operands = {});
  void MemberOffset(Id type, uint32_t member, uint32_t offset);
  // UserSemantic decorations, which reflection reads.
  void Describe(Id id, std::string_view text);
  void DescribeMember(Id type, uint32_t member, std::string_view text);
  void Bind(Id variable, uint32_t binding);
  void Require(spv::Capability capability) { capabilities_.insert(capability); }
  void EntryPoint(Id function, std::string_view name, const Ids& workgroup_size);
  // For every entry point and float type so far.
  void FastMathDefault(uint32_t flags);

  // Functions. The first block is open after `BeginFunction`.
  Id Reserve();
  void BeginFunction(Id first_label);
  Id Parameter(Id type);
  void Label(Id label);
  void EndFunction(Id id, Id result_type);

  // Appends an instruction, which has a result if it has a type.
  Id Emit(spv::Op op, Id type, const Ids& operands);
  void SetOperands(Id id, Ids operands) { nodes_[id].operands = std::move(operands); }
  Id Glsl(GLSLstd450 op, Id type, const Ids& operands);
  Id OpenCl(uint32_t op, Id type, const Ids& operands);
  Id Load(Id pointer, bool is_volatile = false);
  void Store(Id pointer, Id value, bool is_volatile = false);
  Id Chain(Id variable, const Ids& path);

  // These leave out what constants or the operand's definition make needless.
  Id Binary(spv::Op op, Id left, Id right);  // Of the left operand's type.
  Id WithConstant(spv::Op op, Id left, uint32_t right);
  Id Compare(spv::Op op, Id left, Id right);
  Id Select(Id condition, Id if_true, Id if_false);
  Id Extract(Id composite, uint32_t index);
  Id Construct(Id type, const Ids& parts);
  Id Splat(Id value, uint32_t lanes);
  Id Bitcast(Id type, Id value);
  Id Resize(Id value, uint32_t bits, bool is_signed = false);  // An integer or a float.

  // Calls a helper function, which `body` writes on the first call with this name, variant and
  // argument types. `body` gets the parameters, and returns the result or 0.
  Id Call(std::string_view name, const Ids& variant, const Ids& arguments,
          const std::function<Id(const Ids&)>& body);
  // For helpers: `for (i = first; i < end; i += step) body(i)`.
  void Loop(Id first, Id end, Id step, const std::function<void(Id)>& body);

  // Entry points have no interface yet.
  spirv::Module::Contents Finish() const;

 private:
  struct OpenFunction {
    Ids parameters;
    Id first_label = 0;
    Ids variables;
    Ids body;
  };

  Id Add(spv::Op op, Id type, const Ids& operands, bool has_result);
  Id Part(Id type, uint32_t index) const;

  const Origin& at_;
  std::deque<Node> nodes_;  // By id. An instruction with no result takes an id too.
  Id glsl_ = 0;
  Id opencl_ = 0;
  std::set<spv::Capability> capabilities_;
  Ids entry_points_, modes_, names_, decorations_, globals_, functions_;
  std::vector<OpenFunction> open_;
  std::map<std::tuple<spv::Op, Id, Ids>, Id> shared_;
  std::map<std::tuple<std::string, Ids, Ids>, Id> helpers_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_BUILDER_H_
