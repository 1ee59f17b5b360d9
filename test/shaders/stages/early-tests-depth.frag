#version 460
// Early tests have written the triangle's depth before the shader runs. The shader can still read its own value back.
layout(early_fragment_tests) in;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  gl_FragDepth = abs(coords.x) / 2;
  colour = vec4(coords.xyz, gl_FragDepth);
}
