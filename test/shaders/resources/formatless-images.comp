#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_image_load_formatted : require
// Storage images that name no format.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) uniform readonly image2D source;
layout(binding = 1) uniform writeonly image2D target;
layout(binding = 2) uniform writeonly uimage2DArray counts;

void main() {
  ivec2 p = ivec2(gl_GlobalInvocationID.xy);
  vec4 texel = imageLoad(source, imageSize(source) - 1 - p);
  imageStore(target, p, texel.wzyx);
  imageStore(counts, ivec3(p, 1), uvec4(texel * 1000));
}
