#version 460
layout(location = 0) flat in ivec4 parameters;
layout(location = 1) flat in ivec2 indices;
layout(location = 0) out ivec4 first;
layout(location = 1) out ivec2 second;

void main() {
  first = parameters;
  second = indices;
}
