#include "legalize/producers/kernel/memories.h"

#include <algorithm>
#include <span>
#include <utility>

#include "legalize/producers/kernel/constant_image.h"
#include "spirv/words.h"
#include "support/round_up.h"
#include "target/limits.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using spv::StorageClass;

constexpr uint32_t kMemoryBinding = 0;
constexpr uint32_t kLocalArgumentsSpecId = 3;
// Half of the workgroup memory that every WebGPU device has.
constexpr uint32_t kDefaultLocalArgumentWords = target::kWorkgroupStorage.by_default / 2 / 4;
// Constant memory is one composite of words.
constexpr uint32_t kMaxConstantBytes = spirv::kMaxConstituents * 4;

constexpr memory::Sharing SharingOf(Space space) {
  if (space == kGlobal) return memory::Sharing::kDevice;
  if (space == kConstant) return memory::Sharing::kReadOnly;
  return space == kPrivate ? memory::Sharing::kPrivate : memory::Sharing::kWorkgroup;
}

}  // namespace

Memories::Memories(Source& in, Builder& out, const Places& places) : in_(in), out_(out) {
  // What several kernels use comes first. After it, each kernel's own variables overlap the other
  // kernels'.
  std::array<uint64_t, kSpaceCount> common{};
  absl::flat_hash_map<std::pair<Owner, Space>, uint64_t> ends;
  for (const bool placing_common : {true, false}) {
    for (const Places::Root& root : places.roots()) {
      const Space space = SpaceOfRoot(in, root.id);
      if (places.Typed(root.id) != nullptr) continue;
      if ((root.owner == kManyKernels || space == kConstant) != placing_common) continue;
      const Shape& shape = in.shape(in.Pointee(root.id));
      const uint64_t alignment =
          std::max({4U, shape.alignment,
                    in.module().Decoration(root.id, spv::Decoration::Alignment).value_or(0)});
      uint64_t& end = placing_common
                          ? common[space]
                          : ends.try_emplace({root.owner, space}, common[space]).first->second;
      const uint64_t start = RoundUp(end, alignment);
      end = start + shape.size;
      if (end >= (space == kConstant ? kMaxConstantBytes : kMaxBytes)) {
        in.At(in[root.id]);
        in.RefuseSize("the memory of the variables whose address is taken");
        return;
      }
      addresses_[root.id] = FirstAddress(space) + static_cast<uint32_t>(start);
      sizes_[space] = std::max(sizes_[space], static_cast<uint32_t>(end));
      if (space == kConstant) constants_.push_back(root.id);
    }
  }
}

memory::AddressFormat Memories::Format() {
  memory::AddressFormat format = {.address_bits = 32, .memories = {}};
  for (const Space space : {kGlobal, kConstant, kPrivate, kLocal, kLocalArguments}) {
    format.memories.push_back({.first_address = FirstAddress(space),
                               .size = space == kGlobal ? FirstAddress(kConstant) : kMaxBytes,
                               .sharing = SharingOf(space),
                               .declare = [this, space] { return Declare(space); }});
  }
  return format;
}

memory::WordArray Memories::Declare(Space space) {
  if (space == kGlobal) return {DeclareBuffer(), {out_.Uint(0)}};
  if (space == kLocalArguments) {
    const Id length = out_.Override("local_argument_words", in_.FreeSpecId(kLocalArgumentsSpecId),
                                    kDefaultLocalArgumentWords);
    const Id type = out_.Shared(OpTypeArray, 0, {out_.UintType(), length});
    return {out_.GlobalVariable(StorageClass::Workgroup, type, "local_arguments")};
  }
  const uint32_t length = std::max((sizes_[space] + 3) / 4, 1U);
  const Id type = out_.ArrayType(out_.UintType(), length);
  if (space == kLocal) return {out_.GlobalVariable(StorageClass::Workgroup, type, "local_memory")};
  if (space == kPrivate)
    return {out_.GlobalVariable(StorageClass::Private, type, "private_memory")};
  return {out_.GlobalVariable(StorageClass::Private, type, "constant_memory",
                              ConstantWords(type, length))};
}

Id Memories::DeclareBuffer() {
  const Id words = out_.Declare(OpTypeRuntimeArray, 0, {out_.UintType()});
  out_.Decorate(words, spv::Decoration::ArrayStride, {4});
  const Id block = out_.Declare(OpTypeStruct, 0, {words});
  out_.Decorate(block, spv::Decoration::Block);
  out_.MemberOffset(block, 0, 0);
  out_.Name(block, "Memory");
  out_.MemberName(block, 0, "words");
  buffer_ = out_.GlobalVariable(StorageClass::StorageBuffer, block, "memory");
  out_.Bind(buffer_, 0, kMemoryBinding);
  return buffer_;
}

Id Memories::ConstantWords(Id type, uint32_t length) {
  // This comes in the middle of the first access, whose origin the rest of it must keep.
  const Origin access = out_.cursor.origin;
  std::vector<uint8_t> bytes(size_t{length} * 4);
  for (const Id root : constants_) {
    const Id initializer = As<spirv::Variable>(in_[root]).initializer;
    if (initializer == 0) continue;
    in_.At(in_[root]);
    WriteImage(in_, addresses_, initializer,
               std::span(bytes).subspan(addresses_[root] % kMaxBytes));
  }
  out_.cursor.origin = access;
  Ids words(length);
  for (size_t i = 0; i < bytes.size(); ++i) words[i / 4] |= uint32_t{bytes[i]} << (i % 4 * 8);
  for (Id& value : words) value = out_.Uint(value);
  return out_.Shared(OpConstantComposite, type, words);
}

void Memories::DescribeBuffer() {
  if (!null_is_seen_ || buffer_ == 0) return;
  out_.DecorateWithString(buffer_, spv::Decoration::UserSemantic, "null-is-seen");
}

}  // namespace spv2wgsl::legalize::kernel
