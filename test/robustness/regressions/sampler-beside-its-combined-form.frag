#version 450
// Vulkan lets a sampler variable name the sampler of a combined descriptor.
layout(binding = 0) uniform sampler2D combined;
layout(binding = 0) uniform sampler part;
layout(binding = 1) uniform texture2D other;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(combined, uv) + texture(sampler2D(other, part), uv); }
