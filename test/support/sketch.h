// Control flow in a line of text, for tests that care about nothing else.
#ifndef SPV2WGSL_TEST_SUPPORT_SKETCH_H_
#define SPV2WGSL_TEST_SUPPORT_SKETCH_H_

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "support/assemble.h"

namespace spv2wgsl::test {

// A compute shader from blocks separated by semicolons. A block is its name; then optionally
// `merge M` or `loop M C`; then nothing for a return, `> T`, `> TRUE FALSE`, or
// `switch DEFAULT CASE...`. A name that starts with "sync" has a barrier.
//
//   "a merge c > b c; b > c; c"
inline std::string Sketch(const std::string& blocks) {
  std::string names;
  std::string body;
  for (const absl::string_view block : absl::StrSplit(blocks, ';', absl::SkipWhitespace())) {
    const std::vector<std::string> w =
        absl::StrSplit(block, absl::ByAnyChar(" \n"), absl::SkipEmpty());
    absl::StrAppend(&names, "OpName %", w[0], " \"", w[0], "\"\n");
    absl::StrAppend(&body, "%", w[0], " = OpLabel\n%in_", w[0], " = OpIAdd %uint %u1 %u1\n");
    if (w[0].starts_with("sync")) body += "OpControlBarrier %u2 %u2 %u0\n";
    size_t at = 1;
    if (at < w.size() && w[at] == "merge") {
      absl::StrAppend(&body, "OpSelectionMerge %", w[at + 1], " None\n");
      at += 2;
    } else if (at < w.size() && w[at] == "loop") {
      absl::StrAppend(&body, "OpLoopMerge %", w[at + 1], " %", w[at + 2], " None\n");
      at += 3;
    }
    if (at == w.size()) {
      body += "OpReturn";
    } else if (w[at] == "switch") {
      absl::StrAppend(&body, "OpSwitch %u0 %", w[at + 1]);
      for (size_t i = at + 2; i < w.size(); ++i) absl::StrAppend(&body, " ", i, " %", w[i]);
    } else if (at + 2 == w.size()) {
      absl::StrAppend(&body, "OpBranch %", w[at + 1]);
    } else {
      absl::StrAppend(&body, "OpBranchConditional %true %", w[at + 1], " %", w[at + 2]);
    }
    body += "\n";
  }
  return ComputeShader(body, "", "OpName %main \"main\"\n" + names);
}

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_SUPPORT_SKETCH_H_
