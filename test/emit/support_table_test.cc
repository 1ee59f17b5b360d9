// Keeps docs/support.md true to the grammar and to the emitter.
#define SPV_ENABLE_UTILITY_CODE

#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "emit/instructions.h"
#include "gtest/gtest.h"

namespace spv2wgsl::emit {
namespace {

constexpr uint32_t kEnumerantBound = 8000;

// Columns 1 and 2 of the table under `heading`, each as one text.
std::vector<std::string> Columns(const std::string& heading) {
  std::ifstream file("docs/support.md");
  std::vector<std::string> columns(2);
  bool inside = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("## ")) inside = line == "## " + heading;
    const std::vector<std::string> cells = absl::StrSplit(line, '|');
    for (size_t i = 2; inside && i < cells.size() && i < 4; ++i) columns[i - 2] += cells[i];
  }
  return columns;
}

bool Lists(const std::string& column, std::string_view name) {
  return absl::StrContains(column, "`" + std::string(name) + "`");
}

template <typename Enum>
void ExpectAllListed(const std::string& heading) {
  const std::string names = Columns(heading)[0];
  for (uint32_t value = 0; value < kEnumerantBound; ++value) {
    const std::string_view name = spirv::NameOf(static_cast<Enum>(value));
    EXPECT_TRUE(name == "Unknown" || Lists(names, name)) << name;
  }
}

TEST(SupportTable, ListsEachInstructionAsTheEmitterTreatsIt) {
  const std::vector<std::string> columns = Columns("Instructions");
  for (uint32_t value = 0; value < kEnumerantBound; ++value) {
    const auto op = static_cast<spv::Op>(value);
    const std::string_view name = spirv::NameOf(op);
    if (name == "Unknown") continue;
    EXPECT_NE(Lists(columns[0], name), Lists(columns[1], name)) << name;
    EXPECT_FALSE(IsTranslated(op) && Lists(columns[1], name)) << name;

    // Of the instructions that compute a value, only declarations and phis are handled elsewhere.
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    const bool elsewhere = name.find("Constant") != std::string_view::npos ||
                           name.starts_with("OpFunction") || op == spv::Op::OpPhi ||
                           op == spv::Op::OpExtInstWithForwardRefsKHR;
    EXPECT_FALSE(has_type && !elsewhere && !IsTranslated(op) && Lists(columns[0], name)) << name;
  }
}

TEST(SupportTable, ListsEveryEnumerant) {
  ExpectAllListed<spv::BuiltIn>("Built-ins");
  ExpectAllListed<spv::Decoration>("Decorations");
  ExpectAllListed<spv::ExecutionMode>("Execution modes");
  ExpectAllListed<spv::Capability>("Capabilities");
}

}  // namespace
}  // namespace spv2wgsl::emit
