# cmake -DFOLDER=... -DOUTPUT=... -P embed_text.cmake
# Writes the folder's WGSL files as C++ string literals, with a comma after each file.
file(GLOB files ${FOLDER}/*.wgsl)
set(literals "")
foreach(file IN LISTS files)
  file(READ ${file} text)
  # MSVC limits one literal to 16 KB, so each function gets its own, and the compiler joins them.
  string(REPLACE "\n}\n" "\n}\n)wgsl\"\nR\"wgsl(" text "${text}\n")
  string(APPEND literals "R\"wgsl(${text})wgsl\",\n")
endforeach()
file(WRITE ${OUTPUT} "${literals}")
