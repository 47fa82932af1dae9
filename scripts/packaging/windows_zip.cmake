# cmake -DRUNTIMES=FOLDER -DOUTPUT=NAME.zip -P windows_zip.cmake
# The engine for Windows, in one folder called NAME, with the manual, the examples and the other runtimes.
cmake_minimum_required(VERSION 3.22)
if(NOT EXISTS ${RUNTIMES}/windows/enginejs.exe)
  message(FATAL_ERROR "There is no windows runtime in ${RUNTIMES}: `scripts/port windows` builds it.")
endif()

set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
cmake_path(GET OUTPUT STEM LAST_ONLY name)
set(staging ${OUTPUT}.parts)
file(REMOVE_RECURSE ${staging})

# enginejs.exe is its own runtime.
file(COPY ${RUNTIMES}/windows/ ${root}/README.md ${root}/docs ${root}/assets ${root}/examples
     DESTINATION ${staging}/${name})
foreach(target web linux)
  if(EXISTS ${RUNTIMES}/${target})
    file(COPY ${RUNTIMES}/${target} DESTINATION ${staging}/${name}/runtimes)
  endif()
endforeach()

execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf whole.zip --format=zip ${name} WORKING_DIRECTORY ${staging}
                COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${staging}/whole.zip ${OUTPUT})
file(REMOVE_RECURSE ${staging})
message(STATUS "Wrote ${OUTPUT}")
