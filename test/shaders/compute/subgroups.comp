#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
// Subgroup operations. Both sides run on one driver, so the subgroups are the same.
#include "../compute.glsl"

void main() {
  uint x = word(0), lane = gl_SubgroupInvocationID;
  int s = int(x);
  bool odd = x % 2 == 1;
  emit(uvec4(lane, gl_SubgroupSize, gl_SubgroupID, gl_NumSubgroups)); emit(subgroupElect());
  emit(subgroupAdd(x)); emit(subgroupMin(s)); emit(subgroupMax(x)); emit(subgroupXor(x)); emit(subgroupOr(odd));
  emit(subgroupInclusiveAdd(x)); emit(subgroupExclusiveAdd(s)); emit(subgroupInclusiveMul(x | 1));
  emit(subgroupAdd(real4(0))); emit(subgroupMax(real(4)));
  emit(subgroupAll(odd)); emit(subgroupAny(odd)); emit(subgroupAllEqual(x / 0xf0000000u));
  uvec4 ballot = subgroupBallot(odd);
  emit(ballot); emit(subgroupBallotBitCount(ballot)); emit(subgroupBallotExclusiveBitCount(ballot));
  emit(subgroupBallotBitExtract(ballot, 2)); emit(subgroupBallotFindLSB(ballot | 8)); emit(gl_SubgroupLtMask.x);
  emit(subgroupBroadcast(x, 3)); emit(subgroupBroadcastFirst(s)); emit(subgroupShuffle(x, word(1) % 4));
  emit(subgroupShuffleXor(x, 1));
  uint up = subgroupShuffleUp(x, 1);
  if (lane > 0) emit(up);
  emit(subgroupQuadSwapDiagonal(x)); emit(subgroupQuadBroadcast(s, 1));
  if (odd) emit(subgroupAdd(x));
}
