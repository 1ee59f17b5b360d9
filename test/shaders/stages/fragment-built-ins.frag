#version 460
// Position, facing, primitive, sample mask, depth and derivatives.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[3];
layout(depth_any) out float gl_FragDepth;

void main() {
  results[0] = gl_FragCoord;
  results[1] = vec4(gl_FrontFacing, gl_SampleMaskIn[0], gl_PrimitiveID, fwidth(coords.z));
  results[2] = vec4(dFdx(coords.x), dFdy(coords.x), dFdxFine(coords.y * coords.x), dFdyCoarse(coords.y * coords.x)) * 10;
  gl_FragDepth = abs(coords.x) * gl_FragCoord.w / 2;
  gl_SampleMask[0] = coords.y > 0.5 ? 0 : -1;
}
