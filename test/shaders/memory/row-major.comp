#version 460
#extension GL_GOOGLE_include_directive : require
// Row-major matrices in a storage buffer: whole, by column and by element.
#include "../compute.glsl"

struct Bone { mat4x3 pose; mat2 pair[2]; };
layout(std430, row_major, binding = 0) buffer Bones { mat3 basis; Bone bones[]; };
layout(push_constant, row_major) uniform Push { layout(offset = 16) mat3x4 extra; };

void main() {
  Bone bone = bones[ID];
  emit(bone.pose * real4(0)); emit(bones[ID].pair[ID % 2][1]); emit(basis[ID % 3]); emit(extra[ID % 3]);
  bones[ID].pose[ID % 4] = real4(4).xyz;
  bones[ID].pair[1][0][1] = real(8);
  bones[ID].pair[0] *= mat2(real4(9));
  bones[ID + 16] = bone;
  bones[ID + 32].pose = basis * transpose(extra);
  bones[ID + 48].pose[2].zx = bone.pair[1][0];
}
