// Under the tsan preset this also shows that threads share no memory that changes.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include "spv2wgsl/spv2wgsl.h"

namespace spv2wgsl {
namespace {

std::vector<std::string> TranslateAll(const std::vector<std::string>& modules) {
  std::vector<std::string> outputs;
  for (const std::string& module : modules) {
    const Result result = TranslateFileContents(module, {.reflect = true});
    outputs.push_back(result.wgsl + result.reflection + DiagnosticsToJson(result.diagnostics));
  }
  return outputs;
}

TEST(Threads, GetTheSameBytesAsOneThread) {
  std::vector<std::string> modules;
  for (const char* folder : {"test/cases/producers", "test/cases/reports"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      std::ifstream file(entry.path());
      modules.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
    }
  }
  ASSERT_GT(modules.size(), 50U);

  // The threads come first, so that they race for whatever is made on first use.
  std::vector<std::vector<std::string>> outputs(4);
  std::vector<std::thread> threads;
  for (auto& output : outputs) threads.emplace_back([&] { output = TranslateAll(modules); });
  for (std::thread& thread : threads) thread.join();
  const std::vector<std::string> expected = TranslateAll(modules);
  for (const auto& output : outputs) EXPECT_TRUE(output == expected);
}

}  // namespace
}  // namespace spv2wgsl
