#version 460
// Every sample of multisampled textures and input attachments.
layout(binding = 0) uniform sampler2DMS colours;
layout(binding = 1) uniform isampler2DMS numbers;
layout(input_attachment_index = 0, binding = 2) uniform usubpassInputMS ids;
layout(location = 0) out vec4 colour;
layout(location = 1) out ivec4 number;
layout(location = 2) out uvec4 id;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  colour = vec4(0);
  for (int i = 0; i < textureSamples(colours); i++) colour += texelFetch(colours, pixel, i) * (i + 1);
  number = texelFetch(numbers, pixel.yx % 32, 3 - gl_SampleID);
  id = subpassLoad(ids, pixel.x % 4);
}
