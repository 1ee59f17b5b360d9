// Vulkan's "Cube Map Derivative Transformation".

fn cube_gradient(p: vec3f, d: vec3f) -> vec2f {
  let size = abs(p);
  var q = p;
  var e = d;
  if size.z < max(size.x, size.y) {
    q = select(p.zyx, p.xzy, size.y >= size.x);
    e = select(d.zyx, d.xzy, size.y >= size.x);
  }
  return 0.5 * (e.xy * q.z - q.xy * e.z) / (q.z * q.z);
}
