#version 460
struct Light { vec3 position; float radius; vec3 colour; };
layout(constant_id = 0) const bool kAlphaTest = true;
layout(binding = 0) uniform Lights { Light lights[8]; int light_count; };
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2DShadow shadow_map;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 shadow_coords;
layout(location = 0) out vec4 colour;

float falloff(float range, float radius) {
  float x = clamp(1 - range / radius, 0, 1);
  return x * x;
}

void main() {
  vec4 base = texture(albedo, uv);
  if (kAlphaTest && base.a < 0.5) discard;
  vec3 total = vec3(0.05);
  for (int i = 0; i < light_count; i++) {
    vec3 to_light = lights[i].position - position;
    float facing = dot(normalize(to_light), normal);
    if (facing <= 0 || lights[i].radius == 0) continue;
    total += lights[i].colour * facing * falloff(length(to_light), lights[i].radius);
  }
  colour = vec4(base.rgb * total * texture(shadow_map, shadow_coords), base.a);
}
