#version 460
// Vulkan lets a vertex shader write more components than are read, and leave interpolation to the fragment shader.
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 wide;
layout(location = 1) out vec2 face;

void main() {
  gl_Position = position;
  wide = position.wzyx;
  face = position.xy;
}
