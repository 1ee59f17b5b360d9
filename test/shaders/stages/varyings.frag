#version 460
// Reads only some of what shares a location, and writes targets of several types and widths.
struct Surface { vec2 uv; float weights[2]; };
layout(location = 0) in mat2x3 basis;
layout(location = 2) in Surface surface;
layout(location = 5) in Block { vec3 tint; flat ivec2 ids; noperspective float screen; } block;
layout(location = 8, component = 1) in vec2 second;
layout(location = 8, component = 3) in float third;
layout(location = 9) flat in uint not_marked_flat;
layout(location = 10) centroid in vec2 list[2];
layout(location = 0) out vec4 colour;
layout(location = 1) out ivec2 ids;
layout(location = 2) out uint index;
layout(location = 4, component = 0) out vec3 rgb;
layout(location = 4, component = 3) out float alpha;
layout(location = 5) out vec3 three;

void main() {
  colour = vec4(basis * surface.uv, surface.weights[not_marked_flat % 2]);
  ids = block.ids;
  index = not_marked_flat;
  rgb = block.tint * block.screen;
  alpha = third + colour.x;
  three = vec3(second + list[not_marked_flat % 2], list[0].y);
}
