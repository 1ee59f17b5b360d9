// llvm-spirv 14 puts each literal in a Function variable at module scope.
typedef struct { uint a[8]; } Row;

static Row make(void) { return (Row){{1u, 2u, 3u, 4u, 5u, 6u, 7u, 8u}}; }

kernel void compound_literal(global uint* out) {
  Row row = make();
  row.a[out[0]] += 10;
  out[1] = row.a[out[0]] + make().a[out[0]] * 100;
  out[2] = ((uint[]){9u, 8u, 7u, 6u, 5u, 4u, 3u, 2u, 1u})[out[0]];
}
