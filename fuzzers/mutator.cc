#include "mutator.h"

#include "edits.h"
#include "translation.h"

namespace spv2wgsl::fuzz {
namespace {

// An id, a literal, an opcode, a place or the number of operands becomes any other.
void Damage(Draft& draft) {
  const size_t at = draft.Below(draft.lines.size());
  Line& line = draft.lines[at];
  const Line other = draft.lines[draft.Below(draft.lines.size())];
  const uint32_t kind = draft.Below(10);
  if (kind < 4 && !line.ids.empty() && other.id != 0) {
    line.words[line.ids[draft.Below(line.ids.size())]] = other.id;
  } else if (kind < 6 && line.type != 0 && other.type != 0) {
    line.type = other.type;
  } else if (kind < 7 && !line.words.empty()) {
    line.words[draft.Below(line.words.size())] = draft.Below(14);
  } else if (kind < 8 && line.type != 0) {
    line.op = other.type != 0 ? other.op : static_cast<spv::Op>(draft.Below(400));
  } else if (draft.Below(3) == 0) {
    line.words.resize(draft.Below(line.words.size() + 2), other.id);
  } else {
    const Line moved = line;
    draft.lines.erase(draft.lines.begin() + static_cast<ptrdiff_t>(at));
    if (draft.Below(2) == 0) draft.Insert(draft.Below(draft.lines.size() + 1), moved);
  }
}

}  // namespace

std::vector<uint32_t> Mutate(std::span<const uint32_t> words, uint32_t seed) {
  Draft draft(seed);
  if (!draft.Parse(words) || draft.lines.empty()) return {};
  // The validator refuses nearly all damage, so there is less of it when that runs.
  if (draft.Below(Validates() ? 16 : 2) == 0) {
    Damage(draft);
    return draft.Words();
  }
  for (int tries = 0; tries < 50; ++tries) {
    if (draft.Below(10) < 7 ? EditCode(draft) : EditDeclarations(draft)) break;
  }
  return draft.Words();
}

}  // namespace spv2wgsl::fuzz
