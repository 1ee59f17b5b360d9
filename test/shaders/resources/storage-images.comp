#version 460
#extension GL_GOOGLE_include_directive : require
// Storage images of every dimension, with access modes that only their use shows.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) uniform image2D source;
layout(binding = 1, rgba16f) uniform image2D target;
layout(binding = 2, r32ui) uniform uimage2DArray layers;
layout(binding = 3, rgba8i) uniform writeonly iimage3D volume;
layout(binding = 4, r32f) uniform imageCube cube;
layout(binding = 5, rg32f) uniform readonly image1D line;
layout(binding = 6, r32i) uniform iimage1DArray lines;

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  vec4 texel = imageLoad(source, p.yx);
  imageStore(target, p, texel * vec4(imageSize(source), imageLoad(line, p.x).xy));
  imageStore(layers, ivec3(p, 2), imageLoad(layers, ivec3(p, 1)) + imageSize(layers).z);
  imageStore(volume, ivec3(p, p.x % 4), ivec4(texel * 100) - imageSize(volume).xyzz);
  imageStore(cube, ivec3(p, 4), imageLoad(cube, ivec3(p, p.y % 4)) + imageSize(cube).x);
  if (p.y < 3) imageStore(lines, p, imageLoad(lines, p) / 2 + imageSize(lines).y);
}
