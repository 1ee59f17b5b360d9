kernel void geometry(global float3* points, global float* out) {
  float3 a = points[0], b = points[1];
  points[2] = cross(a, b);
  points[3] = normalize(a) + normalize((float3)(out[0]));
  out[1] = dot(a, b);
  out[2] = length(a * 1e30f);
  out[3] = distance(a.xy, b.xy);
  out[4] = length(b * 1e-30f);
  out[5] = fast_length(a) + length(-a.y);
  out[6] = cross((float4)(a, 1), (float4)(b, 2)).w + fast_normalize(a.xy).x;
}
