/* Translates the module in the named file through the C API. */
#include <spv2wgsl/spv2wgsl_c.h>
#include <stdio.h>

int main(int argc, char** argv) {
  static char module[1 << 16];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  const size_t size = fread(module, 1, sizeof module, file);
  fclose(file);

  spv2wgsl_result* result = spv2wgsl_translate(module, size, NULL);
  const spv2wgsl_status status = spv2wgsl_result_status(result);
  fputs(spv2wgsl_result_wgsl(result), stdout);
  fputs(spv2wgsl_result_messages(result), stderr);
  spv2wgsl_result_free(result);
  return status == SPV2WGSL_OK ? 0 : 1;
}
