// Translates the module in the named file through the C++ API.
#include <spv2wgsl/spv2wgsl.h>

#include <fstream>
#include <iostream>
#include <sstream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ostringstream module;
  module << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const spv2wgsl::Result result = spv2wgsl::TranslateFileContents(module.str());
  std::cout << result.wgsl;
  return result.ok ? 0 : 1;
}
