#version 460
// The partner of every fragment shader that has none of its own.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 attribute1;
layout(location = 0) out vec4 coords;
layout(location = 1) flat out int choice;

void main() {
  gl_Position = position;
  coords = attribute1;
  choice = gl_VertexIndex / 3;
}
