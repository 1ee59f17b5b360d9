// The frame of a compute test: 16 invocations, each with its own inputs and room for 64 results of each type.
layout(local_size_x = 8) in;

layout(set = 1, binding = 0) readonly buffer Words { uint words[]; };
layout(set = 1, binding = 1) readonly buffer Reals { float reals[]; };
layout(set = 1, binding = 2) buffer WordResults { uint word_results[]; };
layout(set = 1, binding = 3) buffer RealResults { float real_results[]; };

#define ID gl_GlobalInvocationID.x

uint word_count = 0;
uint real_count = 0;

// Any bits.
uint word(uint i) { return words[ID * 64 + i]; }
// Between -1 and 1.
float real(uint i) { return reals[ID * 64 + i]; }
vec4 real4(uint i) { return vec4(real(i), real(i + 1), real(i + 2), real(i + 3)); }

void emit(uint x) { word_results[ID * 64 + word_count++] = x; }
void emit(int x) { emit(uint(x)); }
void emit(bool x) { emit(x ? 1u : 0u); }
void emit(uvec2 v) { emit(v.x); emit(v.y); }
void emit(ivec2 v) { emit(uvec2(v)); }
void emit(uvec3 v) { emit(v.xy); emit(v.z); }
void emit(ivec3 v) { emit(uvec3(v)); }
void emit(uvec4 v) { emit(v.xy); emit(v.zw); }
void emit(ivec4 v) { emit(uvec4(v)); }
void emit(float x) { real_results[ID * 64 + real_count++] = x; }
void emit(vec2 v) { emit(v.x); emit(v.y); }
void emit(vec3 v) { emit(v.xy); emit(v.z); }
void emit(vec4 v) { emit(v.xy); emit(v.zw); }
