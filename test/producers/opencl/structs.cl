typedef struct { float x, y; int bounces[3]; } Particle;
typedef struct { char kind; int amount; } Padded;

__attribute__((noinline)) Particle moved(Particle p, Padded by) {
  p.x += by.amount;
  p.bounces[by.kind] += 1;
  by.amount = 0;
  return p;
}

// Structs are copied, passed and returned, and the callee's changes stay its own.
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void structs(global Particle* particles) {
  int i = get_global_id(0);
  Particle before = particles[i];
  Padded by = {i + 1, 10};
  Particle after = moved(moved(before, by), by);
  after.y = before.x;
  particles[i] = after;
}
