// Masks of the lanes of a subgroup.

fn lanes_below(lane: u32) -> vec4u {
  let count = vec4u(clamp(vec4i(i32(lane)) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)));
  return select((vec4u(1) << count) - 1, vec4u(0xffffffff), count == vec4u(32));
}

fn ballot_bit(ballot: vec4u, lane: u32) -> bool {
  return ((ballot[lane / 32] >> (lane % 32)) & 1) != 0;
}

fn ballot_count(ballot: vec4u) -> u32 {
  return dot(countOneBits(ballot), vec4u(1));
}

fn ballot_lowest(ballot: vec4u) -> u32 {
  let lanes = firstTrailingBit(ballot) | vec4u(0, 32, 64, 96);
  return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}

fn ballot_highest(ballot: vec4u) -> u32 {
  let lanes = vec4i(firstLeadingBit(ballot) | vec4u(0, 32, 64, 96));
  return u32(max(max(lanes.x, lanes.y), max(lanes.z, lanes.w)));
}
