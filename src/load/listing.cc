#include "load/listing.h"

#include <algorithm>
#include <charconv>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "spirv/grammar.h"
#include "spirv/words.h"

namespace spv2wgsl::load {
namespace {

using spv::Op;

struct Token {
  std::string_view text;
  uint32_t line;
  size_t line_start;
};

// As SPIRV-Tools' docs/syntax.md has it: quotes and backslashes hold a word together, and a
// semicolon starts a comment.
std::vector<Token> Tokenize(std::string_view text) {
  std::vector<Token> tokens;
  uint32_t line = 1;
  size_t line_start = 0;
  size_t at = 0;
  const auto advance = [&] {
    if (text[at++] != '\n') return;
    ++line;
    line_start = at;
  };
  while (at < text.size() && text[at] != '\0') {
    if (text[at] == ';') {
      at = text.find('\n', at);
    } else if (absl::ascii_isspace(text[at])) {
      advance();
    } else {
      const size_t start = at;
      Token& token = tokens.emplace_back(Token{{}, line, line_start});
      for (bool quoted = false, escaped = false; at < text.size(); advance()) {
        const char c = text[at];
        if (!quoted && !escaped && (c == ';' || absl::ascii_isspace(c))) break;
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
      }
      token.text = text.substr(start, at - start);
    }
  }
  return tokens;
}

bool IsOpcode(std::string_view word) {
  return word.size() > 2 && word.starts_with("Op") && absl::ascii_isupper(word[2]);
}

std::vector<std::span<const Token>> SplitInstructions(std::span<const Token> tokens) {
  std::vector<std::span<const Token>> instructions;
  size_t end = tokens.size();
  for (size_t i = end; i-- > 0;) {
    if (!IsOpcode(tokens[i].text)) continue;
    if (i >= 2 && tokens[i - 1].text == "=") i -= 2;
    instructions.push_back(tokens.subspan(i, end - i));
    end = i;
  }
  std::ranges::reverse(instructions);
  return instructions;
}

std::vector<spirv::Instruction> RawInstructions(std::span<const uint32_t> words) {
  std::vector<spirv::Instruction> instructions;
  spirv::ForEachRawInstruction(words,
                               [&](const spirv::Instruction& in) { instructions.push_back(in); });
  return instructions;
}

// What `ReduceDebugInfo` writes.
bool IsSourceLocation(Op op) {
  return op == Op::OpLine || op == Op::OpNoLine || op == Op::OpSource ||
         op == Op::OpSourceContinued;
}

bool EndsInIdWord(std::string_view text) {
  if (text.ends_with("ID <") || text.ends_with("Id <")) return true;
  if (!text.ends_with(' ')) return false;
  text.remove_suffix(1);
  text.remove_prefix(text.rfind(' ') + 1);
  return text == "id" || text == "Id" || text == "ID" || text == "<id>" || text == "<ID>";
}

}  // namespace

Listing::Listing(std::string_view text, std::span<const uint32_t> words,
                 std::span<const uint32_t> screened)
    : entries_(1), names_(1) {
  const std::vector<Token> tokens = Tokenize(text);
  const std::vector<std::span<const Token>> written = SplitInstructions(tokens);
  const std::vector<spirv::Instruction> assembled = RawInstructions(words);
  // Text can also spell an instruction as bare words, such as !0x00010000.
  if (written.size() != assembled.size()) return;

  absl::flat_hash_set<std::string_view> met;
  const auto meet = [&](const Token& token) {
    if (token.text.starts_with('%') && met.insert(token.text).second) names_.push_back(token.text);
  };
  for (size_t i = 0; i < written.size(); ++i) {
    if (spirv::InfoOf(assembled[i].op).has_type && written[i].size() > 3) meet(written[i][3]);
    std::ranges::for_each(written[i], meet);
  }

  // Screening drops instructions and adds source locations, but changes and moves none.
  size_t next = 0;
  for (const spirv::Instruction& kept : RawInstructions(screened)) {
    Entry& entry = entries_.emplace_back();
    if (IsSourceLocation(kept.op)) continue;
    const auto is_kept = [&](const spirv::Instruction& in) {
      return in.op == kept.op && std::ranges::equal(in.From(0), kept.From(0));
    };
    while (next < assembled.size() && !is_kept(assembled[next])) ++next;
    if (next == assembled.size()) return;
    const Token& first = written[next].front();
    const std::string_view last = written[next++].back().text;
    const std::string_view rest = text.substr(first.line_start);
    entry = {first.line,
             rest.substr(0, rest.find_first_of("\r\n")),
             {first.text.data(), last.data() + last.size()}};
  }
}

std::string Listing::WithNames(std::string_view message, bool from_validator) const {
  constexpr std::string_view kDigits = "0123456789";
  std::string out;
  for (size_t at = message.find_first_of(kDigits); at != std::string_view::npos;
       at = message.find_first_of(kDigits)) {
    const std::string_view before = message.substr(0, at);
    size_t end = std::min(message.find_first_not_of(kDigits, at), message.size());
    const std::string_view after = message.substr(end);
    Id id = 0;
    std::from_chars(message.data() + at, message.data() + end, id);

    bool is_id = false;
    if (from_validator && after.starts_with("[%") && after.find(']') != std::string_view::npos) {
      is_id = true;
      end += after.find(']') + 1;
    } else if (after.empty() || (!absl::ascii_isalpha(after[0]) && after[0] != '_')) {
      is_id = before.ends_with('%') || (from_validator && EndsInIdWord(before));
    }
    if (is_id && id != 0 && id < names_.size()) {
      out.append(before).append(names_[id].substr(before.ends_with('%') ? 1 : 0));
    } else {
      out.append(message.substr(0, end));
    }
    message.remove_prefix(end);
  }
  return out.append(message);
}

}  // namespace spv2wgsl::load
