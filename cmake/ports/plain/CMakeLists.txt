# Builds and installs a static library that needs no configuring, from a list of its files. See `plain` in
# scripts/ports/libraries.sh for the variables.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_C_COMPILER_WORKS ON)
project(plain LANGUAGES C)

foreach(list SOURCES HEADERS FLAGS)
  separate_arguments(${list})
endforeach()
list(TRANSFORM SOURCES PREPEND ${FOLDER}/)
list(TRANSFORM HEADERS PREPEND ${FOLDER}/)
file(GLOB sources ${SOURCES})
file(GLOB headers ${HEADERS})

add_library(${LIBRARY} STATIC ${sources})
target_compile_options(${LIBRARY} PRIVATE -w ${FLAGS})
set(include ${CMAKE_INSTALL_PREFIX}/include)
target_include_directories(${LIBRARY} SYSTEM PRIVATE ${include} ${include}/SDL2 ${include}/opus ${include}/freetype2)
install(TARGETS ${LIBRARY} DESTINATION lib)
install(FILES ${headers} DESTINATION include/${HEADER_FOLDER})

file(CONFIGURE OUTPUT ${PACKAGE}.pc @ONLY CONTENT [[
Name: @PACKAGE@
Description: @PACKAGE@
Version: @VERSION@
Requires: @REQUIRES@
Cflags: -I@include@ -I@include@/@HEADER_FOLDER@
Libs: -L@CMAKE_INSTALL_PREFIX@/lib -l@LIBRARY@
]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${PACKAGE}.pc DESTINATION lib/pkgconfig)
