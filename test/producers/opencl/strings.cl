// Walks pointers, compares them and subtracts them.
kernel void strings(global char* text, global int* length) {
  global char* end = text;
  while (*end != 0) ++end;
  *length = end - text;
  for (global char* start = text; start < --end; ++start) {
    char held = *start;
    *start = *end;
    *end = held >= 'a' ? held - 32 : held;
  }
}
