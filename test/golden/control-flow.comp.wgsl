struct Data {
  count: atomic<u32>,
  values: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> data: Data;

fn divide(
  a: u32,
  b: u32,
  quotient: ptr<function, u32>,
  remainders: ptr<function, u32>
) {
  *quotient = a / b;
  *remainders += a % b;
}

fn bucket(x: u32) -> u32 {
  if x < 10u {
    return 0u;
  }
  if x < 100u {
    return 1u;
  }
  if x < 1000u && x % 2u == 0u {
    return 2u;
  }
  return 3u;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) gl_GlobalInvocationID: vec3u) {
  let index = gl_GlobalInvocationID.x;
  if index >= arrayLength(&data.values) {
    return;
  }
  var x = data.values[index];
  var digits = 0u;
  var t1: u32;
  while x > 9u {
    var t2 = digits;
    divide(x, 10u, &t1, &t2);
    x = t1;
    digits = t2;
  }
  loop {
    digits >>= 1u;
    if digits <= 15u {
      break;
    }
  }
  switch bucket(digits) {
    case 0u: {
      x++;
    }
    case 1u, 2u: {
      x *= 2u;
    }
    default: {
      atomicAdd(&data.count, 1u);
    }
  }
  data.values[index] = x;
}
