#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
// Scalar layout in uniform, storage and push-constant blocks.
#include "../compute.glsl"

struct Vertex { float weight; vec3 position; vec2 uv; vec3 normal; };
layout(scalar, binding = 0) uniform Settings { float first; vec4 second; vec3 third[3]; mat3 fourth; float fifth[5]; };
layout(scalar, binding = 1) buffer Mesh { uint tag; Vertex vertices[]; };
layout(scalar, binding = 2) buffer Points { vec3 points[]; };
layout(scalar, push_constant) uniform Push { float scale; vec2 shift; mat2x3 basis; };

void main() {
  emit(first); emit(second); emit(third[ID % 3]); emit(fourth[ID % 3]); emit(fifth[ID % 5]); emit(second[ID % 4]);
  Vertex vertex = vertices[ID];
  vertex.position = fourth * vertex.position + basis * shift;
  vertices[ID + 16] = vertex;
  vertices[ID].normal.yz = vertex.uv * scale;
  vertices[ID].position[ID % 3] = first;
  points[ID] += vertex.normal;
  emit(points.length()); emit(vertices.length());
}
