#version 460
#extension GL_EXT_multiview : require
// Values that the host supplies, with buffers and a texture in the vertex stage.
layout(location = 0) in vec4 position;
layout(binding = 0) buffer Instances { mat4 models[]; };
layout(binding = 1) uniform sampler2D heights;
layout(location = 0) flat out ivec4 parameters;
layout(location = 1) flat out ivec2 indices;

void main() {
  gl_Position = models[gl_InstanceIndex] * position;
  gl_Position.y += textureLod(heights, position.xy, 1).x / 4;
  parameters = ivec4(gl_BaseVertex, gl_BaseInstance, gl_DrawID, gl_ViewIndex);
  indices = ivec2(gl_VertexIndex, gl_InstanceIndex);
}
