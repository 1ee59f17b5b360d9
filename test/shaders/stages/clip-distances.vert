#version 460
// Clip distances, a point size of 1, an early return, and push constants shared with the other stage.
layout(location = 0) in vec4 position;
layout(push_constant) uniform Push { mat4 transform; vec4 plane; };
layout(location = 0) out vec4 coords;
out gl_PerVertex { invariant vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[2]; };

void main() {
  gl_Position = transform * position;
  gl_PointSize = 1;
  coords = gl_Position;
  for (int i = 0; i < 2; i++) gl_ClipDistance[i] = dot(position, plane) + position[i];
  if (position.x > 0) return;
  coords.z = gl_ClipDistance[1];
}
