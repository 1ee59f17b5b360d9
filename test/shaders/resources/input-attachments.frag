#version 460
// Input attachments of each type, one of them through a parameter.
layout(input_attachment_index = 0, binding = 0) uniform subpassInput colour;
layout(input_attachment_index = 1, binding = 1) uniform usubpassInput ids;
layout(input_attachment_index = 2, binding = 2) uniform subpassInput layers[2];
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 shaded;
layout(location = 1) out uvec4 copied;

vec4 load(subpassInput attachment) { return subpassLoad(attachment); }

void main() {
  shaded = load(colour) * coords + subpassLoad(layers[0]) - load(layers[1]);
  copied = subpassLoad(ids).wzyx;
}
