typedef struct __attribute__((packed)) { char tag; int value; } Packed;
typedef union { struct { char small; int large; } fields; char bytes[8]; } Either;

// One argument has a misaligned member, and the other is read where its first member has padding.
kernel void bytes_by_value(global int* out, uchar index, Packed packed, Either either) {
  out[0] = packed.value;
  out[1] = either.bytes[index];
  out[2] = either.fields.large;
}
