#version 460
#extension GL_GOOGLE_include_directive : require
// std140's padded arrays and matrices, read in parts and as wholes, and written.
#include "../compute.glsl"

struct Light { vec3 direction; float power; vec2 cone[2]; mat2 turn; };
layout(std140, binding = 0) uniform Scene {
  float weights[3];
  vec3 tint;
  mat3x2 narrow;
  layout(row_major) mat2x3 rows;
  Light lights[2];
  layout(offset = 512) float grid[2][3];
} scene;
layout(std140, binding = 1) buffer Copies { float lengths[16]; Light copies[]; };

float sum(float list[3]) { return list[0] + 2 * list[1] + 3 * list[2]; }

void main() {
  emit(scene.weights[ID % 3]); emit(sum(scene.weights)); emit(sum(scene.grid[ID % 2])); emit(scene.tint);
  emit(scene.narrow * scene.tint); emit(scene.narrow[ID % 3]); emit(scene.narrow[ID % 3][ID % 2]);
  emit(scene.rows * vec2(1, 2)); emit(scene.rows[ID % 2]); emit(scene.rows[ID % 2][ID % 3]);
  Light light = scene.lights[ID % 2];
  emit(light.turn * light.cone[1]);
  light.power += real(0);
  copies[ID] = light;
  copies[ID + 16].turn[ID % 2] = light.cone[0];
  lengths[ID] = copies.length();
}
