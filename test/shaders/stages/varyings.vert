#version 460
// Matrices, arrays, structures, blocks and shared locations, as attributes and as varyings.
struct Surface { vec2 uv; float weights[2]; };
layout(location = 0) in vec4 position;
layout(location = 1) in mat3x2 frame;
layout(location = 4) in vec2 pairs[2];
layout(location = 6, component = 1) in vec2 middle;
layout(location = 7) in ivec2 joints;
layout(location = 0) out mat2x3 basis;
layout(location = 2) out Surface surface;
layout(location = 5) out Block { vec3 tint; flat ivec2 ids; noperspective float screen; } block;
layout(location = 8, component = 0) out float first;
layout(location = 8, component = 1) out vec2 second;
layout(location = 8, component = 3) out float third;
layout(location = 9) out uint not_marked_flat;
layout(location = 10) centroid out vec2 list[2];

void main() {
  gl_Position = position;
  basis = transpose(frame);
  surface = Surface(pairs[0], float[](pairs[1].x, pairs[1].y));
  block.tint = basis[1] + surface.weights[joints.x];
  block.ids = joints - gl_VertexIndex;
  block.screen = position.z;
  first = middle.x;
  second = middle.yx * 2;
  third = first + second.x;
  not_marked_flat = gl_VertexIndex;
  for (int i = 0; i < 2; i++) list[i] = pairs[1 - i] + gl_Position.xy;
}
