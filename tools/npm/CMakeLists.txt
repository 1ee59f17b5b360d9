# The WebAssembly module. This is a parent project of spv2wgsl, so it chooses how SPIRV-Tools is
# compiled and leaves the native build alone. tools/npm/build.sh runs it under Emscripten.
cmake_minimum_required(VERSION 3.25)
project(spv2wgsl_wasm LANGUAGES C CXX)
get_filename_component(root ../.. ABSOLUTE)

# Everything is compiled for size. Position-independent code is larger and serves nothing here.
set(CMAKE_BUILD_TYPE MinSizeRel)
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
set(CMAKE_CXX_COMPILE_OPTIONS_PIC "")
set(CMAKE_CXX_COMPILE_OPTIONS_PIE "")
add_compile_options(-flto -fno-rtti)
add_compile_definitions(JSON_NOEXCEPTION)

include(${root}/third_party/download.cmake)
spv2wgsl_download(spirv-tools spirv_tools_source)
spv2wgsl_download(spirv-headers SPIRV-Headers_SOURCE_DIR)
set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(SPIRV_WERROR OFF CACHE BOOL "")
set(SKIP_SPIRV_TOOLS_INSTALL ON CACHE BOOL "")
add_subdirectory(${spirv_tools_source} spirv-tools EXCLUDE_FROM_ALL SYSTEM)

# Of the optimizer, only the IR is used, and the passes are most of the time that it takes to
# compile. If src/ comes to need another file, the linker names the missing symbol.
set(ir basic_block build_module cfg constants debug_info_manager decoration_manager def_use_manager
  feature_manager function instruction instruction_list ir_context ir_loader loop_descriptor module
  type_manager types)
list(TRANSFORM ir REPLACE ".+" "${spirv_tools_source}/source/opt/\\0.cpp")
set_target_properties(SPIRV-Tools-opt PROPERTIES SOURCES "${ir}")
target_precompile_headers(SPIRV-Tools-opt PRIVATE <source/opt/ir_context.h>)
target_precompile_headers(SPIRV-Tools-static PRIVATE <source/val/validation_state.h>)

include(abseil.cmake)

set(SPV2WGSL_BUILD_COMMAND OFF)
add_subdirectory(${root} spv2wgsl EXCLUDE_FROM_ALL)
target_precompile_headers(spv2wgsl_objects PRIVATE <source/opt/ir_context.h>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h>
  <absl/container/inlined_vector.h> <absl/status/statusor.h> <absl/strings/str_cat.h>)
# These include SPIRV-Headers in ways that the optimizer's headers would get ahead of.
set_source_files_properties(${root}/src/load/debug_info.cc ${root}/src/spirv/names.cc
  TARGET_DIRECTORY spv2wgsl_objects PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# A standalone module needs none of Emscripten's JavaScript: src/wasm.js gives it its few imports.
# It exports every function of the C API.
file(STRINGS ${root}/include/spv2wgsl/spv2wgsl_c.h exports REGEX "^SPV2WGSL_EXPORT")
list(TRANSFORM exports REPLACE "^.* (spv2wgsl_[a-z_]+)\\(.*$" "_\\1")
list(JOIN exports , exports)
add_executable(wasm $<TARGET_OBJECTS:spv2wgsl_objects>)
set_target_properties(wasm PROPERTIES OUTPUT_NAME spv2wgsl SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_libraries(wasm PRIVATE spv2wgsl_dependencies)
# With the stack below the data, an overflow traps and cannot corrupt a translation.
target_link_options(wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
  -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} -sSTACK_SIZE=1MB -Wl,--stack-first)

# conda-forge pairs Emscripten with an older Binaryen, which rejects the flags that linking at -O2 and
# above gives it. So the link stops short of that step, and wasm-opt is run here.
target_link_options(wasm PRIVATE -O1 -Wno-version-check)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(TARGET wasm POST_BUILD
  COMMAND ${binaryen}/bin/wasm-opt -Oz --strip-debug --strip-producers --zero-filled-memory
          --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
          --enable-mutable-globals $<TARGET_FILE:wasm> -o $<TARGET_FILE:wasm>)

include(package.cmake)
