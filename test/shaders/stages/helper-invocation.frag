#version 460
#extension GL_EXT_demote_to_helper_invocation : require
// Nothing here carries a value out of a helper, so only the loop's end depends on knowing one.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(coords.xyz, gl_HelperInvocation);
  if (coords.x > 0.3) {
    while (!helperInvocationEXT()) demote;
  }
  colour.x += helperInvocationEXT() ? 5 : 1;
}
