# Instrumented code compiles slowly enough without parsing the same headers for every file.
target_precompile_headers(spv2wgsl_objects PRIVATE <algorithm> <functional> <map> <optional> <span>
  <string> <vector> <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>
  <absl/container/inlined_vector.h> <absl/strings/str_cat.h>)

# OSS-Fuzz and its like name their own engine.
set(engine -fsanitize=fuzzer)
if(DEFINED ENV{LIB_FUZZING_ENGINE})
  separate_arguments(engine UNIX_COMMAND $ENV{LIB_FUZZING_ENGINE})
endif()

add_library(fuzz_support STATIC code_edits.cc declaration_edits.cc draft.cc mutator.cc translation.cc
  values.cc)
spv2wgsl_set_flags(fuzz_support)
target_link_libraries(fuzz_support PUBLIC spv2wgsl_internal)
# The mutator's own coverage would only distract the engine.
target_compile_options(fuzz_support PRIVATE -fno-sanitize=all -fno-profile-instr-generate
  -fno-coverage-mapping)

add_custom_target(fuzzers)
foreach(name IN ITEMS bytes control_flow module options)
  add_executable(${name}_fuzzer ${name}_fuzzer.cc)
  spv2wgsl_set_flags(${name}_fuzzer)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${name}_fuzzer PRIVATE fuzz_support ${engine})
  add_dependencies(fuzzers ${name}_fuzzer)
endforeach()
