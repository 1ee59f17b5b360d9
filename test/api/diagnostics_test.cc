#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "spv2wgsl/spv2wgsl.h"
#include "support/text.h"

namespace spv2wgsl {
namespace {

TEST(FormatDiagnostic, ShowsTheSourceLineWithACaret) {
  const Diagnostic diagnostic{.code = "unsupported",
                              .message = "no doubles",
                              .hint = "use float",
                              .file = "a.frag",
                              .line = 12,
                              .column = 6,
                              .source = "\té; double d;\r\n",
                              .function = "main",
                              .instruction = "%1 = OpTypeFloat 64"};
  EXPECT_EQ(FormatDiagnostic(diagnostic, "a.spv"),
            "a.frag:12:6: error: no doubles [unsupported]\n"
            "  12 | \té; double d;\n"
            "     | \t   ^\n"
            "  in module: a.spv\n"
            "  hint: use float\n");
}

TEST(FormatDiagnostic, ShowsTheInstructionWithoutSource) {
  const Diagnostic diagnostic{.severity = Diagnostic::Severity::kWarning,
                              .code = "point-size",
                              .message = "dropped",
                              .function = "main",
                              .instruction = "OpStore %4 %5"};
  EXPECT_EQ(FormatDiagnostic(diagnostic, "a.spv"),
            "a.spv: warning: dropped [point-size]\n  in function: main\n  at: OpStore %4 %5\n");
}

TEST(FormatDiagnostic, DrawsNoCaretPastTheLine) {
  const Diagnostic diagnostic{.message = "m", .line = 1, .column = 4000000000, .source = "x"};
  EXPECT_EQ(FormatDiagnostic(diagnostic, "a"), "a:1:4000000000: error: m\n  1 | x\n");
}

TEST(FormatDiagnostic, KeepsAModulesTextFromDrivingTheTerminal) {
  const Diagnostic diagnostic{.message = "a\033[2J\nb.spv: error: forged", .file = "f\r\n"};
  EXPECT_EQ(FormatDiagnostic(diagnostic, "\a"),
            "f\\x0d\\x0a: error: a\\x1b[2J\n    b.spv: error: forged\n  in module: \\x07\n");
}

TEST(Printable, KeepsTextAndEscapesTheRest) {
  EXPECT_EQ(Escaped("a\tß€😀"), "a\tß€😀");
  EXPECT_EQ(Escaped(std::string("\0\x7f", 2)), "\\x00\\x7f");
  EXPECT_EQ(Escaped("\xc2\x9b"), "\\xc2\\x9b");                    // C1 control
  EXPECT_EQ(Escaped("\xe2\x80\xa8"), "\\xe2\\x80\\xa8");           // line separator
  EXPECT_EQ(Escaped("\xc1\x81"), "\\xc1\\x81");                    // overlong
  EXPECT_EQ(Escaped("\xed\xa0\x80"), "\\xed\\xa0\\x80");           // surrogate
  EXPECT_EQ(Escaped("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");  // past Unicode
  EXPECT_EQ(Escaped("\xe2\x82z\xe2"), "\\xe2\\x82z\\xe2");         // cut short
}

TEST(DiagnosticsToJson, LeavesOutWhatIsUnknownAndSurvivesAnyBytes) {
  EXPECT_EQ(DiagnosticsToJson({}), "[]");
  const std::vector<Diagnostic> diagnostics = {
      {.code = "c", .message = "\xff\"\033", .file = "f", .line = 3}};
  EXPECT_EQ(DiagnosticsToJson(diagnostics),
            R"([{"severity":"error","code":"c","message":"\ufffd\"\u001b","file":"f","line":3}])");
}

}  // namespace
}  // namespace spv2wgsl
