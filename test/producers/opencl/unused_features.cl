typedef struct { double unread; int count; } Mixed;

// Doubles that are only moved, or never reached, need nothing that WebGPU lacks.
kernel void unused_features(global Mixed* items, double ignored) {
  items[1].unread = items[0].unread;
  items[1].count = items[0].count + 1;
}

double never_called(double x) { return x * x; }
