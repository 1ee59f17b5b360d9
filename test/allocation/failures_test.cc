// The C API when an allocation throws. It replaces `operator new`, and so is a program of its own.
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "spv2wgsl/spv2wgsl_c.h"

namespace {

void (*fail_next_allocation)() = nullptr;

std::pair<spv2wgsl_status, std::string> TranslateWhile(void (*fail)()) {
  const std::string text = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n";
  fail_next_allocation = fail;
  spv2wgsl_result* result = spv2wgsl_translate(text.data(), text.size(), nullptr);
  std::pair<spv2wgsl_status, std::string> outcome(spv2wgsl_result_status(result),
                                                  spv2wgsl_result_diagnostics(result));
  spv2wgsl_result_free(result);
  return outcome;
}

// The first allocation is the result's own, so the second is made to fail.
template <typename Exception>
void FailSecond() {
  fail_next_allocation = [] { throw Exception(); };
}

struct Bug : std::logic_error {
  Bug() : std::logic_error("a bug") {}
};

TEST(AllocationFailures, OutOfMemoryIsAStatus) {
  const auto [status, diagnostics] = TranslateWhile(FailSecond<std::bad_alloc>);
  EXPECT_EQ(status, SPV2WGSL_OUT_OF_MEMORY);
  EXPECT_THAT(diagnostics, testing::HasSubstr(R"("code":"memory")"));
}

TEST(AllocationFailures, AnyOtherExceptionIsAnInternalError) {
  const auto [status, diagnostics] = TranslateWhile(FailSecond<Bug>);
  EXPECT_EQ(status, SPV2WGSL_INTERNAL_ERROR);
  EXPECT_THAT(diagnostics, testing::HasSubstr(R"("code":"internal","message":"a bug")"));
}

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  if (const auto fail = std::exchange(fail_next_allocation, nullptr)) fail();
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
