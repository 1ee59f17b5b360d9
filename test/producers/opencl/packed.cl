typedef struct __attribute__((packed)) { uchar tag; uint word; ushort half_word; ulong wide; } Record;

__attribute__((reqd_work_group_size(3, 1, 1))) kernel void packed(global Record* records) {
  global Record* record = &records[get_global_id(0)];
  record->word += record->tag;
  record->half_word ^= 0x1234;
  record->wide = record->wide * 3 + record->word;
}
