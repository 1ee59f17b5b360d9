#include "legalize/vulkan.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "support/loaded.h"

namespace spv2wgsl::test {
namespace {

// Vulkan's enumerants.
constexpr int kComputeStage = 32;
constexpr int kUniformBuffer = 6;
constexpr int kStorageBuffer = 7;

std::string Base64(const std::vector<uint32_t>& words) {
  return absl::Base64Escape({reinterpret_cast<const char*>(words.data()), words.size() * 4});
}

// See test/exec/vulkan/job.h.
nlohmann::json Job(const spirv::Module& module, const Dispatch& dispatch) {
  nlohmann::json job;
  job["dispatch"] = {dispatch.groups, 1, 1};
  job["stages"].push_back({{"stage", kComputeStage},
                           {"code", Base64(spirv::ToBinary(module))},
                           {"entry_point", std::string(module.entry_points()[0].name)}});
  job["descriptors"].push_back(
      {{"type", kStorageBuffer}, {"bytes", Base64(dispatch.storage)}, {"read_back", true}});
  if (!dispatch.uniform.empty()) {
    job["descriptors"].push_back(
        {{"binding", 1}, {"type", kUniformBuffer}, {"bytes", Base64(dispatch.uniform)}});
  }
  return job;
}

}  // namespace

std::vector<uint32_t> RunOnVulkan(const spirv::Module& module, const Dispatch& dispatch) {
  ExpectValid(module);
  if (testing::Test::HasFailure()) return {};
  const std::string path = absl::StrCat(testing::TempDir(), "spv2wgsl-job-", getpid());
  std::ofstream(path) << Job(module, dispatch) << '\n';
  const std::string command = "\"${SPV2WGSL_VULKAN_RUNNER:-build/vulkan_runner}\" < '" + path + "'";
  nlohmann::json answer;
  if (FILE* runner = popen(command.c_str(), "r")) {
    answer = nlohmann::json::parse(runner, nullptr, /*allow_exceptions=*/false);
    pclose(runner);
  }
  std::remove(path.c_str());
  std::string bytes;
  if (!answer.is_object() ||
      !absl::Base64Unescape(answer["outputs"][0].get<std::string>(), &bytes)) {
    ADD_FAILURE() << "no answer from " << command << "; see docs/testing.md";
    return {};
  }
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  return words;
}

}  // namespace spv2wgsl::test
