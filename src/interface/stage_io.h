// An entry point's inputs and outputs: WGSL's parameters and results, and which part of which
// SPIR-V variable each carries.
//
// WGSL has one scalar or vector at a location. A matrix, array or structure is spread over
// consecutive locations, and variables with a Component decoration are packed into four components,
// so that two stages agree even if each declares only some of them.
#ifndef SPV2WGSL_INTERFACE_STAGE_IO_H_
#define SPV2WGSL_INTERFACE_STAGE_IO_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "interface/environment.h"
#include "interface/type_table.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {

// A parameter, or a member of the result.
struct Port {
  wgsl::IoAttributes io;
  std::string_view name;
  const wgsl::Type* type = nullptr;
  wgsl::Symbol* parameter = nullptr;  // Of an input, once the function has it.
};

// A scalar or vector inside a `Varying`, and where it travels.
struct Piece {
  absl::InlinedVector<uint32_t, 2> path;
  Id type = 0;
  uint32_t port = 0;
  uint32_t component = 0;
};

// An Input or Output variable, or one member of it if it is a structure.
struct Varying {
  Id variable = 0;
  uint32_t member = spirv::Module::kNoMember;
  Id type = 0;
  std::string_view name;
  bool is_output = false;
  std::optional<spv::BuiltIn> builtin;
  absl::InlinedVector<Piece, 1> pieces;  // None for a built-in that WGSL lacks.
};

class StageIo {
 public:
  StageIo(Environment& env, const Usage& usage, TypeTable& types, const EntryUsage& entry);

  std::span<const Varying> varyings() const { return varyings_; }
  std::vector<Port>& inputs() { return inputs_; }
  std::vector<Port>& outputs() { return outputs_; }

  bool runs_for_each_sample() const { return runs_for_each_sample_; }
  // The index of the port for a built-in that WGSL has, which is added if it is not there yet.
  uint32_t BuiltinPort(spv::BuiltIn builtin, bool is_output);

 private:
  struct Cursor {
    uint32_t location = 0;
    std::optional<uint32_t> component;
    int blend_src = -1;
    std::string_view interpolation;
    absl::InlinedVector<uint32_t, 2> path;
  };

  void AddVariable(Id variable);
  void AddBuiltin(Varying& varying, Id decorated, uint32_t member);
  void Spread(Varying& varying, Id type, std::string_view name, Cursor& cursor);
  void AddPiece(Varying& varying, Id type, std::string_view name, Cursor& cursor);
  std::string_view InterpolationOf(const Varying& varying) const;
  bool IsInterStage(bool is_output) const {
    return is_output == (entry_.stage == wgsl::Stage::kVertex);
  }
  void CheckBlendSources();
  void Share(Port& port, const wgsl::Type* value, bool inter_stage);
  bool AsksForEachSample(Id input) const;
  bool IsSetByInitializer(Id output, spv::BuiltIn builtin) const;
  bool HasEarlyTests() const;

  Environment& env_;
  const spirv::Module& module_;
  const Usage& usage_;
  TypeTable& types_;
  const EntryUsage& entry_;
  std::vector<Varying> varyings_;
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
  bool runs_for_each_sample_ = false;
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_STAGE_IO_H_
