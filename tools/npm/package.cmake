# Installing lays out two folders: `package`, for `npm pack`, and `playground`, for any web server.

get_directory_property(version DIRECTORY ${root} DEFINITION PROJECT_VERSION)
file(READ package.json manifest)
string(JSON manifest SET "${manifest}" version "\"${version}\"")
file(WRITE ${PROJECT_BINARY_DIR}/manifest/package.json "${manifest}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)

spv2wgsl_download(json json_source)
set(licenses
  SPIRV-Tools=${spirv_tools_source}/LICENSE
  SPIRV-Headers=${SPIRV-Headers_SOURCE_DIR}/LICENSE
  abseil=${abseil_source}/LICENSE
  nlohmann-json=${json_source}/LICENSE.MIT
  Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE
  libcxx=${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT
  musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)

foreach(folder IN ITEMS package playground/spv2wgsl)
  install(DIRECTORY src/ DESTINATION ${folder})
  install(TARGETS wasm DESTINATION ${folder})
  foreach(license IN LISTS licenses)
    string(REGEX MATCH "^([^=]+)=(.+)$" license ${license})
    install(FILES ${CMAKE_MATCH_2} DESTINATION ${folder}/licenses RENAME ${CMAKE_MATCH_1}.txt)
  endforeach()
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/manifest/package.json DESTINATION package)
install(FILES ${root}/docs/web.md DESTINATION package RENAME README.md)
install(FILES ${root}/docs/options.md ${root}/docs/options.schema.json ${root}/docs/reflection.md
  ${root}/docs/reflection.schema.json DESTINATION package)
install(DIRECTORY ${root}/tools/playground/ DESTINATION playground)
