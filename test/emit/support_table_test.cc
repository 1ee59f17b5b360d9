// Writes the lists of docs/support.md from the translator's tables, and fails if the page differs.
// With UPDATE_GOLDENS set, it rewrites the page instead.
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "emit/instructions.h"
#include "gtest/gtest.h"
#include "interface/execution_modes.h"
#include "interface/stage_io.h"
#include "spirv/grammar.h"

namespace spv2wgsl::emit {
namespace {

using Names = std::vector<std::string_view>;
using spirv::OpClass;

constexpr char kPage[] = "docs/support.md";
constexpr size_t kWidth = 120;
constexpr uint32_t kEnumerantBound = 8000;

constexpr std::pair<OpClass, std::string_view> kClasses[] = {
    {OpClass::kTypeDeclaration, "Types"},
    {OpClass::kConstantCreation, "Constants"},
    {OpClass::kMemory, "Memory"},
    {OpClass::kFunction, "Functions"},
    {OpClass::kControlFlow, "Control flow"},
    {OpClass::kComposite, "Composites"},
    {OpClass::kConversion, "Conversions"},
    {OpClass::kArithmetic, "Arithmetic"},
    {OpClass::kBit, "Bits"},
    {OpClass::kRelationalAndLogical, "Comparisons and logic"},
    {OpClass::kImage, "Images"},
    {OpClass::kDerivative, "Derivatives"},
    {OpClass::kAtomic, "Atomics"},
    {OpClass::kBarrier, "Barriers"},
    {OpClass::kNonUniform, "Subgroups"},
    {OpClass::kGroup, "Groups"},
    {OpClass::kModeSetting, "Modes"},
    {OpClass::kExtension, "Extensions"},
    {OpClass::kAnnotation, "Decorating"},
    {OpClass::kDebug, "Debugging"},
    {OpClass::kOther, "The rest"},
};

bool IsOneVendors(std::string_view name) {
  for (const char* vendor : {"AMD", "AMDX", "ARM", "GOOGLE", "INTEL", "NV", "QCOM"}) {
    if (name.ends_with(vendor)) return true;
  }
  return false;
}

std::string Item(std::string_view label, const Names& names) {
  if (names.empty()) return "";
  std::string text;
  std::string line = absl::StrCat("- **", std::string(label), ":**");
  for (size_t i = 0; i < names.size(); ++i) {
    const std::string word =
        absl::StrCat(" `", std::string(names[i]), "`", i + 1 < names.size() ? "," : "");
    if (line.size() + word.size() > kWidth) text += std::exchange(line, " ") + "\n";
    line += word;
  }
  return text + line + "\n";
}

struct Lists {
  void Add(std::string_view name, bool is_translated) {
    if (is_translated || !IsOneVendors(name))
      (is_translated ? translated : refused).push_back(name);
  }
  std::string Text() const { return Item("Translated", translated) + Item("Refused", refused); }

  Names translated;
  Names refused;
};

std::string Instructions() {
  std::map<OpClass, Lists> classes;
  for (const spirv::OpcodeInfo& info : spirv::AllOpcodes()) {
    if (info.op_class != OpClass::kOther || IsTranslated(info.op))
      classes[info.op_class].Add(info.name, IsTranslated(info.op));
  }
  EXPECT_EQ(classes.size(), std::size(kClasses));
  std::string text;
  for (const auto& [op_class, title] : kClasses)
    absl::StrAppend(&text, "\n### ", std::string(title), "\n\n", classes[op_class].Text());
  return text;
}

template <typename Enum>
std::string Enumerants() {
  Lists lists;
  for (uint32_t value = 0; value < kEnumerantBound; ++value) {
    const auto enumerant = static_cast<Enum>(value);
    if (spirv::NameOf(enumerant) != "Unknown")
      lists.Add(spirv::NameOf(enumerant), interface::IsTranslated(enumerant));
  }
  return "\n" + lists.Text();
}

void Fill(std::string& page, const std::string& name, const std::string& text) {
  const std::string opening = "<!-- generated: " + name + " -->\n";
  const size_t at = page.find(opening);
  ASSERT_NE(at, std::string::npos) << name;
  const size_t begin = at + opening.size();
  page.replace(begin, page.find("<!-- end -->", begin) - begin, text + "\n");
}

TEST(SupportPage, ListsWhatTheTablesHold) {
  std::ifstream file(kPage);
  const std::string page(std::istreambuf_iterator<char>(file), {});
  std::string expected = page;
  Fill(expected, "instructions", Instructions());
  Fill(expected, "built-ins", Enumerants<spv::BuiltIn>());
  Fill(expected, "execution modes", Enumerants<spv::ExecutionMode>());
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs.
  if (std::getenv("UPDATE_GOLDENS") != nullptr) {
    std::ofstream(kPage) << expected;
  } else {
    EXPECT_EQ(page, expected) << "Run this test again with UPDATE_GOLDENS=1.";
  }
}

}  // namespace
}  // namespace spv2wgsl::emit
