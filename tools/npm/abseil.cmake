# The quarter of abseil that src/ needs, under the names of abseil's own targets. If src/ comes to
# need another file, the linker names the missing symbol.

spv2wgsl_download(abseil abseil_source)
set(files base/internal/raw_logging base/internal/throw_delegate container/internal/raw_hash_set
  hash/internal/city hash/internal/hash hash/internal/low_level_hash numeric/int128
  status/internal/status_internal status/status)
foreach(name IN ITEMS ascii charconv match numbers str_cat str_replace str_split
    internal/charconv_bigint internal/charconv_parse internal/memutil internal/stringify_sink)
  list(APPEND files strings/${name})
endforeach()
foreach(name IN ITEMS arg bind extension float_conversion output parser)
  list(APPEND files strings/internal/str_format/${name})
endforeach()
list(TRANSFORM files REPLACE ".+" "${abseil_source}/absl/\\0.cc")

add_library(abseil STATIC ${files} abseil_traps.cc)
set_target_properties(abseil PROPERTIES CXX_STANDARD 20)
target_include_directories(abseil SYSTEM PUBLIC ${abseil_source})
target_precompile_headers(abseil PRIVATE <algorithm> <functional> <ostream> <string> <vector>)
foreach(name IN ITEMS flat_hash_map flat_hash_set inlined_vector statusor strings str_format)
  add_library(absl::${name} ALIAS abseil)
endforeach()
