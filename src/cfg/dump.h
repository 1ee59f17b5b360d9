// Describes each function's graph, for people and for tools.
#ifndef SPV2WGSL_CFG_DUMP_H_
#define SPV2WGSL_CFG_DUMP_H_

#include <span>
#include <string>

#include "cfg/graph.h"
#include "spirv/module.h"

namespace spv2wgsl::cfg {

// `graphs` has one entry for each of the module's functions.

// One line for each block, indented by its constructs, and below it its arms or cases.
std::string DumpText(const spirv::Module& module, std::span<const Graph> graphs);

// One cluster for each construct.
std::string DumpGraphviz(const spirv::Module& module, std::span<const Graph> graphs);

// Blocks are referred to by position, and constructs by index:
//   {"functions": [{"id", "name",
//                   "blocks": [{"id", "name", "construct", "reachable", "nextReachable",
//                               "terminator", "merge"?, "continue"?,
//                               "fork"?: {"firstEdge", "second", "join", "bypass"?}}],
//                   "constructs": [{"kind", "begin", "end", "parent",
//                                   "cases"?: [{"begin", "end", "fallsThrough"}]}],
//                   "edges": [{"from", "to", "kind", "construct"}]}]}
std::string DumpJson(const spirv::Module& module, std::span<const Graph> graphs);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_DUMP_H_
