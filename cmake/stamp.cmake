# Gives the engine a hash of its sources, by which `pack` tells whether a runtime will play as the engine does.
# Included, it defines the rule for `stamp_source`; the rule runs this file as a script.
set(root ${CMAKE_CURRENT_LIST_DIR}/..)
cmake_path(NORMAL_PATH root)
set(patterns engine/*.[ch] engine/*.js bindings/*.[ch] scripts/enginejs/*.lua cmake/sources.txt)
list(TRANSFORM patterns PREPEND ${root})

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE files ${patterns})
  set(hashes "")
  foreach(file IN LISTS files)
    file(SHA1 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA1 hash "${hashes}")
  file(WRITE ${OUTPUT} "const char engine_stamp[] = \"enginejs sources ${hash}\";\n")
else()
  file(GLOB_RECURSE stamped CONFIGURE_DEPENDS ${patterns})
  set(stamp_source ${CMAKE_CURRENT_BINARY_DIR}/stamp.c)
  add_custom_command(OUTPUT ${stamp_source}
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${stamp_source} -P ${CMAKE_CURRENT_LIST_FILE}
                     DEPENDS ${stamped} COMMENT "Hashing the sources" VERBATIM)
endif()
