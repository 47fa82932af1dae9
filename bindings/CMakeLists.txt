add_subdirectory(vm)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /vm/)

# Every file below scripts/enginejs, built in by the assembler, modules as bytecode.
# The type definitions are only for editors.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/enginejs/*)
list(FILTER scripts EXCLUDE REGEX "\\.meta\\.lua$")
set(declarations "")
set(entries "")
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/scripts ${script})
  string(MAKE_C_IDENTIFIER ${name} symbol)
  if(name MATCHES "\\.lua$" AND NOT name MATCHES "^enginejs/host/template/")
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${symbol}c)
    add_custom_command(OUTPUT ${compiled} COMMAND precompile ${script} "=${name}" ${compiled}
                       DEPENDS precompile ${script} COMMENT "Compiling ${name}" VERBATIM)
    set(script ${compiled})
  endif()
  list(APPEND embedded ${script})
  string(APPEND declarations "EMBED(${symbol}, \"${script}\");\n")
  string(APPEND entries "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
endforeach()
configure_file(embedded.c.in embedded.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.c PROPERTIES OBJECT_DEPENDS "${embedded}")

add_executable(enginejs ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
set_target_properties(enginejs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(enginejs PRIVATE ENGINEJS_VERSION="${PROJECT_VERSION}")

target_compile_options(enginejs PRIVATE -Wno-missing-field-initializers) # Declaration tables are sparse.

# Lua's API is exported for C modules, such as those that busted needs.
target_link_libraries(enginejs PRIVATE vm app)
use_packages(enginejs zlib)
target_link_options(enginejs PRIVATE "LINKER:--export-dynamic-symbol=lua*" LINKER:--as-needed)

add_executable(precompile ${PROJECT_SOURCE_DIR}/scripts/packaging/precompile.c)
target_link_libraries(precompile PRIVATE vm)
target_link_options(precompile PRIVATE LINKER:--as-needed)
