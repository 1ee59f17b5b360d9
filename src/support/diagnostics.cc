#include "support/diagnostics.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace spv2wgsl {
namespace {

// For each severity. Locating a diagnostic may read much of the module.
constexpr ptrdiff_t kMaxDiagnostics = 50;
constexpr size_t kMaxMessageBytes = 2000;

}  // namespace

void Diagnostics::Add(Diagnostic::Severity severity, std::string_view code, Origin at,
                      std::string message, std::string_view hint) {
  failed_ |= severity == Diagnostic::Severity::kError;
  if (locator_ != nullptr) message = locator_->Reword(code, message);
  message = Printable(message, kMaxMessageBytes);
  const auto as_severe = [&](const Diagnostic& other) { return other.severity == severity; };
  const auto repeated = [&](const Diagnostic& other) {
    return as_severe(other) && other.code == code && other.message == message;
  };
  if (std::count_if(all_.begin(), all_.end(), as_severe) >= kMaxDiagnostics ||
      std::any_of(all_.begin(), all_.end(), repeated)) {
    return;
  }

  Diagnostic& added = all_.emplace_back();
  added.severity = severity;
  added.code = code;
  added.message = std::move(message);
  added.hint = Printable(hint, kMaxMessageBytes);
  if (locator_ != nullptr && at != nullptr) locator_->Locate(at, added);
}

void Diagnostics::Error(std::string_view code, Origin at, std::string message,
                        std::string_view hint) {
  Add(Diagnostic::Severity::kError, code, at, std::move(message), hint);
}

void Diagnostics::Warning(std::string_view code, Origin at, std::string message,
                          std::string_view hint) {
  Add(strict_ ? Diagnostic::Severity::kError : Diagnostic::Severity::kWarning, code, at,
      std::move(message), hint);
}

void Diagnostics::Approximation(std::string_view code, Origin at, std::string message,
                                std::string_view hint) {
  if (allowed_.contains("all") || allowed_.contains(std::string(code)))
    return Warning(code, at, std::move(message), hint);
  Error(code, at, std::move(message),
        std::string(hint) + (hint.empty() ? "" : "; or ") +
            (strict_ ? "leave out --strict and " : "") + "accept the difference with --allow " +
            std::string(code));
}

void Diagnostics::Unsupported(Origin at, std::string_view feature, std::string_view hint) {
  Error("unsupported", at, std::string(feature) + " is not available in WebGPU", hint);
}

}  // namespace spv2wgsl
