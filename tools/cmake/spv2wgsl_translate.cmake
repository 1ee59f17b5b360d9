# spv2wgsl_translate(<target> SHADERS <module>...
#                    [OUTPUT_DIR <folder>] [OPTIONS_FILE <json>] [REFLECT] [FLAGS <flag>...]
#                    [OUTPUTS <variable>])
#
# Adds a target, built by default, that translates each module when it, the options file or the
# translator has changed. a/b.vert.spv gives <folder>/b.vert.wgsl and, with REFLECT, b.vert.json.
# <variable> receives the list of those files.
function(spv2wgsl_translate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECT" "OUTPUT_DIR;OPTIONS_FILE;OUTPUTS" "SHADERS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "spv2wgsl_translate: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_SHADERS)
    message(FATAL_ERROR "spv2wgsl_translate: SHADERS is missing")
  elseif(NOT TARGET spv2wgsl::command)
    message(FATAL_ERROR "spv2wgsl_translate needs the command: set SPV2WGSL_BUILD_COMMAND")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIR}" ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
  set(options_file)
  if(arg_OPTIONS_FILE)
    get_filename_component(options_file ${arg_OPTIONS_FILE} ABSOLUTE)
    list(APPEND arg_FLAGS --options ${options_file})
  endif()

  set(all_outputs)
  foreach(shader IN LISTS arg_SHADERS)
    get_filename_component(shader ${shader} ABSOLUTE)
    get_filename_component(name ${shader} NAME)
    string(REGEX REPLACE "\\.spv(asm)?$" "" name ${name})
    set(outputs ${folder}/${name}.wgsl)
    if(outputs IN_LIST all_outputs)
      message(FATAL_ERROR "spv2wgsl_translate: two shaders would both give ${outputs}")
    endif()
    set(output_flags -o ${outputs})
    if(arg_REFLECT)
      list(APPEND outputs ${folder}/${name}.json)
      list(APPEND output_flags --reflect ${folder}/${name}.json)
    endif()
    add_custom_command(OUTPUT ${outputs}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
      COMMAND spv2wgsl::command ${arg_FLAGS} ${output_flags} ${shader}
      DEPENDS ${shader} ${options_file} spv2wgsl::command
      COMMENT "Translating ${name} to WGSL"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()

  add_custom_target(${target} ALL DEPENDS ${all_outputs})
  if(arg_OUTPUTS)
    set(${arg_OUTPUTS} ${all_outputs} PARENT_SCOPE)
  endif()
endfunction()
