// Makes the plan of a module, from the analyses that the emitter goes on to use.
#ifndef SPV2WGSL_INTERFACE_PLANNER_H_
#define SPV2WGSL_INTERFACE_PLANNER_H_

#include <span>

#include "cfg/graph.h"
#include "interface/plan.h"
#include "interface/specialization.h"

namespace spv2wgsl::interface {

// Problems go to the diagnostics. The plan has no entry point if none can be translated.
struct Interface {
  Interface(Environment& environment, std::span<const cfg::Graph> graphs);
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;

  Environment& env;
  Usage usage;
  Specialization specialization;
  TypeTable types;
  Plan plan;
};

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_PLANNER_H_
