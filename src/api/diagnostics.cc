// Diagnostics for people and for programs.
#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "spv2wgsl/spv2wgsl.h"
#include "support/text.h"

namespace spv2wgsl {
namespace {

const char* SeverityName(const Diagnostic& diagnostic) {
  return diagnostic.severity == Diagnostic::Severity::kError ? "error" : "warning";
}

std::string Location(const Diagnostic& diagnostic, std::string_view input) {
  std::string out = Escaped(diagnostic.file.empty() ? input : diagnostic.file);
  if (diagnostic.line == 0) return out;
  absl::StrAppend(&out, ":", diagnostic.line);
  if (diagnostic.column != 0) absl::StrAppend(&out, ":", diagnostic.column);
  return out;
}

// The source line and, if the column is on it, a caret below.
std::string Excerpt(const Diagnostic& diagnostic) {
  std::string_view source = diagnostic.source;
  source = source.substr(0, source.find_last_not_of("\r\n") + 1);
  if (source.empty()) return {};

  const std::string gutter = absl::StrCat("  ", diagnostic.line);
  std::string out = absl::StrCat(gutter, " | ", Escaped(source), "\n");
  if (diagnostic.column == 0 || diagnostic.column > source.size()) return out;

  out += std::string(gutter.size(), ' ') + " | ";
  for (const char c : Escaped(source.substr(0, diagnostic.column - 1))) {
    const bool continues_character = (static_cast<unsigned char>(c) & 0xc0U) == 0x80U;
    if (!continues_character) out += c == '\t' ? '\t' : ' ';
  }
  return out + "^\n";
}

// The validator's messages span lines. The later ones are indented, so that a name in the module
// cannot pose as another diagnostic.
std::string Paragraph(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  std::string out;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    out += Escaped(text.substr(0, end)) + "\n    ";
    text.remove_prefix(end + 1);
  }
  return out + Escaped(text);
}

}  // namespace

std::string FormatDiagnostic(const Diagnostic& diagnostic, std::string_view input) {
  std::string out = absl::StrCat(Location(diagnostic, input), ": ", SeverityName(diagnostic), ": ",
                                 Paragraph(diagnostic.message));
  if (!diagnostic.code.empty()) absl::StrAppend(&out, " [", Escaped(diagnostic.code), "]");
  const std::string excerpt = Excerpt(diagnostic);
  absl::StrAppend(&out, "\n", excerpt);

  const auto note = [&out](const char* label, std::string_view text) {
    if (!text.empty()) absl::StrAppend(&out, "  ", label, ": ", Paragraph(text), "\n");
  };
  if (!diagnostic.file.empty() && diagnostic.file != input) note("in module", input);
  if (excerpt.empty()) {
    note("in function", diagnostic.function);
    note("at", diagnostic.instruction);
  }
  note("hint", diagnostic.hint);
  return out;
}

std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    Json item = {{"severity", SeverityName(diagnostic)},
                 {"code", diagnostic.code},
                 {"message", diagnostic.message}};
    const auto add_if_known = [&item]<typename T>(const char* key, const T& value) {
      if (value != T{}) item[key] = value;
    };
    add_if_known("hint", diagnostic.hint);
    add_if_known("file", diagnostic.file);
    add_if_known("line", diagnostic.line);
    add_if_known("column", diagnostic.column);
    add_if_known("source", diagnostic.source);
    add_if_known("function", diagnostic.function);
    add_if_known("instruction", diagnostic.instruction);
    list.push_back(std::move(item));
  }
  return list.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace spv2wgsl
