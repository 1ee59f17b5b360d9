#include "draft.h"

#include <algorithm>
#include <utility>

#include "spirv-tools/libspirv.hpp"

namespace spv2wgsl::fuzz {
namespace {

using spv::Op;

constexpr size_t kHeaderWords = 5;

spv_result_t AddLine(void* lines, const spv_parsed_instruction_t* parsed) {
  Line line = {static_cast<Op>(parsed->opcode), parsed->type_id, parsed->result_id};
  const uint32_t first = 1 + (line.type != 0 ? 1 : 0) + (line.id != 0 ? 1 : 0);
  line.words.assign(parsed->words + first, parsed->words + parsed->num_words);
  for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
    if (operand.type == SPV_OPERAND_TYPE_ID) line.ids.push_back(operand.offset - first);
  }
  static_cast<std::vector<Line>*>(lines)->push_back(std::move(line));
  return SPV_SUCCESS;
}

void Write(const Line& line, std::vector<uint32_t>& words) {
  const size_t start = words.size();
  words.push_back(static_cast<uint32_t>(line.op));
  if (line.type != 0) words.push_back(line.type);
  if (line.id != 0) words.push_back(line.id);
  words.insert(words.end(), line.words.begin(), line.words.end());
  words[start] |= static_cast<uint32_t>(words.size() - start) << spv::WordCountShift;
}

}  // namespace

bool Draft::Parse(std::span<const uint32_t> words) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) return false;
  header.assign(words.begin(), words.begin() + kHeaderWords);
  const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  return spvBinaryParse(context.CContext(), &lines, words.data(), words.size(), nullptr, AddLine,
                        nullptr) == SPV_SUCCESS;
}

std::vector<uint32_t> Draft::Words() const {
  std::vector<uint32_t> words = header;
  for (const spv::Capability capability : enabled_)
    Write({Op::OpCapability, 0, 0, {static_cast<uint32_t>(capability)}}, words);
  const size_t code = First(Op::OpFunction);
  for (size_t at = 0; at < lines.size(); ++at) {
    if (at == code) {
      for (const Line& line : declared_) Write(line, words);
    }
    Write(lines[at], words);
  }
  return words;
}

size_t Draft::First(Op op) const {
  return static_cast<size_t>(std::ranges::find(lines, op, &Line::op) - lines.begin());
}

Line Draft::Definition(uint32_t id) const {
  for (const std::vector<Line>* list : {&lines, &declared_}) {
    const auto found = std::ranges::find(*list, id, &Line::id);
    if (id != 0 && found != list->end()) return *found;
  }
  return {};
}

uint32_t Draft::AnyValue(uint32_t type, size_t use) {
  // Module scope, the function's first block and the block of the use need no dominator tree.
  const size_t code = First(Op::OpFunction);
  size_t block = use;
  while (block > code && lines[block].op != Op::OpLabel) --block;
  size_t function = block;
  while (function > code && lines[function].op != Op::OpFunction) --function;
  size_t second_block = function;
  for (int labels = 0; second_block < use; ++second_block) {
    if (lines[second_block].op == Op::OpLabel && ++labels == 2) break;
  }
  const size_t at = Any([&](const Line& line, size_t position) {
    return line.type == type && line.op != Op::OpFunction && position < use &&
           (position < code || position > block ||
            (position > function && position < second_block));
  });
  return at == kNone ? 0 : lines[at].id;
}

void Draft::Insert(size_t at, Line line) {
  lines.insert(lines.begin() + static_cast<ptrdiff_t>(at), std::move(line));
}

uint32_t Draft::Declare(Op op, uint32_t type, std::vector<uint32_t> words) {
  return declared_.emplace_back(Line{op, type, NewId(), std::move(words)}).id;
}

uint32_t Draft::Type(Op op, const std::vector<uint32_t>& words) {
  for (const std::vector<Line>* list : {&lines, &declared_}) {
    for (const Line& line : *list) {
      if (line.op == op && line.words == words) return line.id;
    }
  }
  return Declare(op, 0, words);
}

void Draft::Enable(spv::Capability capability) {
  const bool has_it = std::ranges::any_of(lines, [&](const Line& line) {
    return line.op == Op::OpCapability && spv::Capability{line.words[0]} == capability;
  });
  if (!has_it) enabled_.insert(capability);
}

}  // namespace spv2wgsl::fuzz
