#include "legalize/producers/kernel/lowering.h"

#include <string>

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// Drops or adds the fourth lane, or reinterprets the bits.
Id Reinterpret(Builder& out, Id value, Id type) {
  const Id from = out.TypeId(value);
  if (from == type || (out.Lanes(from) != 3 && out.Lanes(type) != 3)) {
    return out.Bitcast(type, value);
  }
  Ids operands = {value, value, 0, 1, 2};
  if (out.Lanes(type) == 4) operands.push_back(2);
  return out.Emit(OpVectorShuffle, type, operands);
}

}  // namespace

Lowering::Lowering(Source& source, Builder& builder, const Kernels& found, const Options& options)
    : in(source),
      out(builder),
      kernels(found),
      places(in, kernels),
      spaces(in, kernels, places),
      types(in, out),
      memories(in, out, places),
      raw(out, memories.Format()),
      narrowing(out),
      work_items(in, out, kernels, options.work_dimensions),
      fast_math(in, out, kernels),
      values(in.module().bound()) {}

Id Lowering::Value(Id id) {
  return id < values.size() && values[id] != 0 ? values[id] : types.LowerConstant(id);
}

void Lowering::Define(Id id, Id value) {
  if (id != 0 && id < values.size()) values[id] = value;
}

Address Lowering::AddressOf(Id pointer, uint32_t alignment, bool is_volatile) {
  return {Value(pointer), spaces.Of(pointer), std::max(alignment, 1U), is_volatile};
}

Ids Lowering::Lanes(Id type, Id value) {
  const Shape& shape = in.shape(type);
  if (shape.kind != Shape::kVector) return {value};
  Ids lanes;
  Id quad = value;
  for (uint32_t i = 0; i < shape.count; ++i) {
    if (shape.wide() && i % 4 == 0) quad = out.Extract(value, i / 4);
    lanes.push_back(out.Extract(quad, i % 4));
  }
  return lanes;
}

Id Lowering::FromLanes(Id type, const Ids& lanes) {
  const Id lowered = types.Lower(type);
  if (!in.shape(type).wide()) return out.Construct(lowered, lanes);
  Ids quads;
  for (auto lane = lanes.begin(); lanes.end() - lane >= 4; lane += 4) {
    quads.push_back(out.Construct(out.Part(lowered), {lane, lane + 4}));
  }
  return out.Construct(lowered, quads);
}

Id Lowering::PerQuad(Id type, const Ids& operands, const std::function<Id(Id, const Ids&)>& apply) {
  const Id lowered = types.Lower(type);
  if (!in.shape(type).wide()) return apply(lowered, operands);
  Ids quads;
  for (uint32_t i = 0; i < in.shape(type).count / 4; ++i) {
    Ids parts = operands;
    for (Id& part : parts) {
      if (out[out.TypeId(part)].op == OpTypeArray) part = out.Extract(part, i);
    }
    quads.push_back(apply(out.Part(lowered), parts));
  }
  return out.Construct(lowered, quads);
}

Ids Lowering::Path(const Place& place) {
  Ids path = paths[place.base];
  for (const Place::Step& step : place.steps) {
    const Id term = step.index != 0 ? out.WithConstant(OpIMul, Index(step.index), step.scale)
                                    : out.Uint(step.scale);
    if (step.descends || path.empty()) {
      path.push_back(term);
    } else {
      path.back() = out.Binary(OpIAdd, path.back(), term);
    }
  }
  return path;
}

Id Lowering::LoadRaw(const Address& address, Id type) {
  const memory::Layout& layout = types.LayoutOf(type);
  // A type that was refused has no layout to rely on.
  return in.failed() ? out.Null(layout.type) : raw.Load(address, layout);
}

void Lowering::StoreRaw(const Address& address, Id type, Id value) {
  const memory::Layout& layout = types.LayoutOf(type);
  if (!in.failed()) raw.Store(address, layout, value);
}

Id Lowering::Load(Id pointer, Id type, uint32_t alignment, bool is_volatile) {
  const std::optional<Place> place = places.Accessed(pointer, type);
  if (!place || places.Typed(pointer) == nullptr) {
    return LoadRaw(AddressOf(pointer, alignment, is_volatile), type);
  }
  const Ids path = Path(*place);
  Id value = 0;
  if (const auto builtin = in.module().Decoration(place->root, spv::Decoration::BuiltIn)) {
    value = work_items.Read(static_cast<spv::BuiltIn>(*builtin), owner);
    if (!path.empty()) {
      const std::optional<uint64_t> lane = out.ValueOf(path[0]);
      value = lane && *lane < 3
                  ? out.Extract(value, static_cast<uint32_t>(*lane))
                  : out.Emit(OpVectorExtractDynamic, out.UintType(), {value, path[0]});
    }
    value = narrowing.Note(out.Resize(value, in.shape(place->type).bits));
  } else {
    value = out.Load(out.Chain(Value(place->root), path), is_volatile && IsShared(*place));
  }
  return Reinterpret(out, value, types.Lower(type));
}

void Lowering::Store(Id pointer, Id type, Id value, uint32_t alignment, bool is_volatile) {
  const std::optional<Place> place = places.Accessed(pointer, type);
  if (!place || places.Typed(pointer) == nullptr) {
    StoreRaw(AddressOf(pointer, alignment, is_volatile), type, value);
    return;
  }
  value = Reinterpret(out, value, types.Lower(place->type));
  out.Store(out.Chain(Value(place->root), Path(*place)), value, is_volatile && IsShared(*place));
}

}  // namespace spv2wgsl::legalize::kernel
