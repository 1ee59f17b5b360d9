#version 460
// Vulkan lets a device clamp a point to one pixel, the only size that WebGPU has. The shader still reads back what it wrote.
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 coords;

void main() {
  gl_Position = vec4(position.xy, 0.5, 1);
  gl_PointSize = 4 + position.z;
  coords = vec4(position.xy, gl_PointSize, 1);
}
