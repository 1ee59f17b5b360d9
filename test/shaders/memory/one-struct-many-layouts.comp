#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
// target: vulkan1.2
// One structure in every layout and address space, copied whole between them.
#include "../compute.glsl"

struct Item { float key; vec2 list[2]; mat2 turn; vec3 tail; };
layout(std140, binding = 0) uniform A { Item a[2]; };
layout(std430, binding = 1) buffer B { Item b[]; };
layout(scalar, binding = 2) buffer C { Item c[]; };
layout(std140, row_major, binding = 3) buffer D { Item d[]; };
layout(push_constant) uniform P { Item pushed; };
shared Item staged[8];

Item blend(Item x, Item y) { return Item(x.key + y.key, y.list, x.turn * y.turn, x.tail); }

void main() {
  staged[ID % 8] = c[ID];
  barrier();
  c[ID] = blend(a[ID % 2], b[ID]);
  b[ID] = d[ID];
  if (ID % 3 == 0) d[ID] = pushed;
  else d[ID] = staged[7 - ID % 8];
}
