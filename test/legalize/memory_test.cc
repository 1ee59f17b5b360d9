// The lowering of addressed memory, with a format unlike a kernel's, in a shader that already
// exists.
#include <gmock/gmock.h>

#include <bit>

#include "legalize/memory/accessor.h"
#include "legalize/vulkan.h"
#include "spirv/interfaces.h"
#include "support/loaded.h"

namespace spv2wgsl::legalize::memory {
namespace {

using testing::ElementsAre;
using Kind = Layout::Kind;
using Words = std::vector<uint32_t>;
using enum spv::Op;

// Addresses have 64 bits, and the buffer's are the highest. Only the table's range is aligned.
constexpr uint64_t kScratch = 0x24;
constexpr uint64_t kTable = 0x100;
constexpr uint64_t kGroup = 0x1234;
constexpr uint64_t kBuffer = 0x5'0000'0040;
constexpr MemorySet kInScratch = 1;
constexpr MemorySet kInGroup = 4;
constexpr MemorySet kInBuffer = 8;
constexpr MemorySet kAnywhere = 15;

constexpr std::string_view kDeclarations = R"(%words = OpTypeRuntimeArray %uint
%Buffer = OpTypeStruct %words
%to_Buffer = OpTypePointer StorageBuffer %Buffer
%buffer = OpVariable %to_Buffer StorageBuffer
%uint3 = OpTypeVector %uint 3
%to_uint3 = OpTypePointer Input %uint3
%group = OpVariable %to_uint3 Input)";

constexpr std::string_view kAnnotations = R"(OpName %buffer "buffer"
OpName %group "group"
OpDecorate %group BuiltIn WorkgroupId
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
OpDecorate %Buffer Block
OpMemberDecorate %Buffer 0 Offset 0
OpDecorate %words ArrayStride 4)";

class AddressedMemory : public testing::Test {
 protected:
  explicit AddressedMemory(bool is_atomic = false) : memory(out, Format(is_atomic)) {
    Builder::Function& main = out.functions()[0];
    out.cursor = {&main.blocks[0]->terminator(), &main, {}};
  }

  AddressFormat Format(bool is_atomic) {
    const auto array = [this](spv::StorageClass storage, std::string_view name, Words values) {
      return [this, storage, name, values] {
        const Id type = out.ArrayType(out.UintType(), values.empty() ? 16 : 2);
        Ids constants;
        for (const uint32_t value : values) constants.push_back(out.Uint(value));
        const Id initializer =
            values.empty() ? 0 : out.Shared(OpConstantComposite, type, constants);
        return WordArray{out.GlobalVariable(storage, type, name, initializer)};
      };
    };
    const auto buffer = [this] { return WordArray{test::Named(*shader, "buffer"), {out.Uint(0)}}; };
    using enum spv::StorageClass;
    return {64,
            {{kScratch, 64, Sharing::kPrivate, false, array(Private, "scratch", {})},
             {kTable, 8, Sharing::kReadOnly, false, array(Private, "table", {70, 71})},
             {kGroup, 64, Sharing::kWorkgroup, is_atomic, array(Workgroup, "shared", {})},
             {kBuffer, 0, Sharing::kDevice, is_atomic, buffer}}};
  }

  Id Long(uint64_t value) { return out.Constant(out.Int(64), value); }
  Address InBuffer(uint32_t offset, uint32_t alignment = 4) {
    return {Long(kBuffer + offset), kInBuffer, alignment};
  }
  Id Group() { return out.Extract(out.Load(test::Named(*shader, "group")), 0); }
  Layout Number(Id type) { return {Kind::kNumber, type, out.Bits(type) / 8}; }

  Words Dispatch(const Words& buffer, uint32_t groups = 1) {
    lowered = spirv::ListInterfaces(*out.Finish());
    return test::RunOnVulkan(*lowered, {.storage = buffer, .groups = groups});
  }

  const std::unique_ptr<spirv::Module> shader = test::After(
      "load", test::ComputeShader("%entry = OpLabel\nOpReturn", kDeclarations, kAnnotations));
  Builder out{*shader};
  Accessor memory;
  std::unique_ptr<spirv::Module> lowered;
};

TEST_F(AddressedMemory, ANumberMayLieAtAnyByte) {
  const Layout number = Number(out.Int(64));
  memory.Store(InBuffer(14, 2), number, memory.Load(InBuffer(1, 1), number));
  EXPECT_THAT(Dispatch({0x03020100, 0x07060504, 0x0b0a0908, ~0U, ~0U, ~0U}),
              ElementsAre(0x03020100, 0x07060504, 0x0b0a0908, 0x0201ffff, 0x06050403, 0xffff0807));
  EXPECT_EQ(test::Named(*lowered, "scratch"), 0U);
}

TEST_F(AddressedMemory, InvocationsShareTheBytesOfAWord) {
  const Id group = Group();
  const Id where = out.Binary(OpIAdd, Long(kBuffer + 1), out.Resize(group, 64));
  memory.StoreBits({where, kInBuffer, 1}, out.Resize(group, 8));
  EXPECT_THAT(Dispatch({~0U, ~0U}, 6), ElementsAre(0x020100ff, 0xff050403));
  EXPECT_EQ(test::FindInBodies(*lowered, OpStore), nullptr);
}

TEST_F(AddressedMemory, AValueMovesFromOneLayoutToAnother) {
  const Layout real = Number(out.Float(32));
  const Layout small = Number(out.IntType(32, /*is_signed=*/true));
  const Layout byte = Number(out.Int(8));
  const Id column = out.VectorType(real.type, 2);
  const Id matrix = out.Shared(OpTypeMatrix, 0, {column, 2});
  const Layout bytes = {Kind::kVector, out.VectorType(byte.type, 4), 0, &byte, 4, 1};
  const Id record = out.Declare(OpTypeStruct, 0, {matrix, out.BoolType(), bytes.type, small.type});

  const Layout dense_column = {Kind::kVector, column, 0, &real, 2, 4};
  const Layout column_major = {Kind::kArray, matrix, 0, &dense_column, 2, 8};
  const Layout word_flag = {Kind::kBool, out.BoolType(), 4};
  const Layout from = {
      .kind = Kind::kStruct,
      .type = record,
      .members = {{&column_major, 0}, {&word_flag, 16}, {&bytes, 20}, {&small, 24}}};

  const Layout sparse_column = {Kind::kVector, column, 0, &real, 2, 8};
  const Layout row_major = {Kind::kArray, matrix, 0, &sparse_column, 2, 4};
  const Layout byte_flag = {Kind::kBool, out.BoolType(), 1};
  const Layout padded = {Kind::kNumber, small.type, 8};
  const Layout to = {.kind = Kind::kStruct,
                     .type = record,
                     .members = {{&row_major, 16}, {&byte_flag, 0}, {&bytes, 1}, {&padded, 8}}};

  memory.Store(InBuffer(0), to, memory.Load(InBuffer(0), from));
  const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
  EXPECT_THAT(Dispatch({bits(1), bits(2), bits(3), bits(4), 0x100, 0xddccbbaa, 9, 9}),
              ElementsAre(0xccbbaa01, bits(2) | 0xdd, 9, 0, bits(1), bits(3), bits(2), bits(4)));
}

TEST_F(AddressedMemory, TheAddressChoosesTheMemory) {
  // Each workgroup stores 5 at the address that the buffer gives it, and reports what it reads
  // back.
  const Address slot = {
      out.Binary(OpIAdd, Long(kBuffer), out.Resize(out.WithConstant(OpIMul, Group(), 8), 64)),
      kInBuffer, 4};
  memory.StoreBits({Long(kScratch + 8), kInScratch, 4}, out.Uint(0x100));
  memory.StoreBits({Long(kGroup + 4), kInGroup, 4}, out.Uint(0x200));
  const Address where = {memory.LoadBits(slot, 64), kAnywhere, 4};
  memory.StoreBits(where, out.Constant(out.Int(8), 5));
  memory.StoreBits(slot, out.Resize(memory.LoadBits(where, 32), 64));
  EXPECT_THAT(
      Dispatch({kScratch + 8, 0, kGroup + 4, 0, uint32_t{kBuffer % (1 << 30)} + 24, 5, 0x300}, 3),
      ElementsAre(0x105, 0, 0x205, 0, 0x305, 0, 0x305));
}

TEST_F(AddressedMemory, AReadOnlyMemoryIsNotWritten) {
  constexpr MemorySet kInTable = 2;
  memory.StoreBits({Long(kTable + 4), kInTable, 4}, out.Uint(1));
  memory.StoreBits(InBuffer(0), memory.LoadBits({Long(kTable + 4), kAnywhere, 4}, 32));
  EXPECT_THAT(Dispatch({0}), ElementsAre(71));
}

TEST_F(AddressedMemory, CopiesAndClears) {
  const Address scratch = {Long(kScratch), kInScratch, 4};
  memory.Copy(scratch, InBuffer(0), Long(8));
  memory.Copy(InBuffer(9, 1), scratch, Long(6));
  memory.Clear(InBuffer(2, 2), Long(4));
  EXPECT_THAT(Dispatch({0x04030201, 0x08070605, ~0U, ~0U}),
              ElementsAre(0x0201, 0x08070000, 0x030201ff, 0xff060504));
}

TEST_F(AddressedMemory, AtomicsTakeIntegersAndFloats) {
  const Order ordered = {.acquires = true, .releases = true};
  Address anywhere = InBuffer(0);
  anywhere.memories = kAnywhere;
  EXPECT_EQ(memory.SharedAmong(kAnywhere), kInGroup | kInBuffer);
  memory.Update(anywhere, {OpAtomicIAdd, ordered}, {Group()});
  memory.Update(memory.Offset(anywhere, 4), {OpAtomicFAddEXT},
                {out.Uint(std::bit_cast<uint32_t>(0.5F))});
  memory.Update(InBuffer(8), {OpAtomicCompareExchange}, {out.Uint(9), out.Uint(3)});
  EXPECT_THAT(Dispatch({1, 0, 3}, 10), ElementsAre(46, std::bit_cast<uint32_t>(5.0F), 9));
}

class AtomicWords : public AddressedMemory {
 protected:
  AtomicWords() : AddressedMemory(/*is_atomic=*/true) {}
};

TEST_F(AtomicWords, HaveNoPlainAccess) {
  memory.StoreBits(InBuffer(4), memory.LoadBits(InBuffer(0), 32));
  EXPECT_THAT(Dispatch({7, 0}), ElementsAre(7, 7));
  EXPECT_EQ(test::FindInBodies(*lowered, OpLoad), nullptr);
  EXPECT_EQ(test::FindInBodies(*lowered, OpStore), nullptr);
}

}  // namespace
}  // namespace spv2wgsl::legalize::memory
