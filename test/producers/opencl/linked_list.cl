typedef struct Node {
  char tag;
  global struct Node* next;
  int value;
} Node;

// Pointers are stored in global memory, and made from integers.
kernel void linked_list(global int* out, global Node* nodes, uint count) {
  global Node* head = 0;
  for (uint i = 0; i < count; ++i) {
    nodes[i].tag = i;
    nodes[i].value = i * i;
    nodes[i].next = head;
    head = &nodes[i];
  }
  for (global Node* node = head; node; node = node->next) *out++ = node->value + node->tag;
  *(global int*)((uintptr_t)out + sizeof(int)) = sizeof(Node) / sizeof(size_t);
}
