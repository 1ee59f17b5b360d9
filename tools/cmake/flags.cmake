# How the project's own code is compiled. Everything is set on the target, so that nothing leaks
# into a parent project.
function(spv2wgsl_set_flags target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20
    CXX_STANDARD_REQUIRED ON
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    COMPILE_WARNING_AS_ERROR ${SPV2WGSL_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
  else()
    # A designated initializer may leave the other fields at their defaults.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3, GCC 12 sees an impossible overlap inside `"literal" + std::string`.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Wno-restrict>)
  endif()
endfunction()

# Most of SPIRV-Tools' optimizer is never called.
function(spv2wgsl_drop_unused_code target)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
  elseif(LINUX)
    target_link_options(${target} PRIVATE LINKER:--gc-sections LINKER:--as-needed)
  endif()
endfunction()
