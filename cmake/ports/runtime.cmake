# Lays out a port's runtime where the engine of this system finds it: the program, and the licences of all that is in it.
set(runtime ${ENGINEJS_HOST_BUILD}/runtimes/${ENGINEJS_PORT})

file(GLOB licences CONFIGURE_DEPENDS $ENV{PORT_PREFIX}/licences/*.txt
     ${PROJECT_SOURCE_DIR}/scripts/enginejs/host/packing/licences/*.txt)

if(EMSCRIPTEN)
  set(files $<TARGET_FILE:enginejs> $<TARGET_FILE_DIR:enginejs>/enginejs.wasm ${PROJECT_SOURCE_DIR}/engine/platform/web/page/index.html)
  set(strip ${CMAKE_COMMAND} -E true)
else()
  set(files $<TARGET_FILE:enginejs>)
  set(strip ${CMAKE_STRIP} ${runtime}.part/$<TARGET_FILE_NAME:enginejs>)
endif()

add_custom_target(runtime ALL
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${runtime}.part
  COMMAND ${CMAKE_COMMAND} -E make_directory ${runtime}.part/licences
  COMMAND ${CMAKE_COMMAND} -E copy ${files} ${runtime}.part
  COMMAND ${CMAKE_COMMAND} -E copy ${licences} ${runtime}.part/licences
  COMMAND ${strip}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${runtime}
  COMMAND ${CMAKE_COMMAND} -E rename ${runtime}.part ${runtime}
  DEPENDS enginejs VERBATIM)

# Every player downloads it, so only what runs in each frame is compiled for speed.
if(EMSCRIPTEN)
  foreach(library assets miniaudio xmp)
    target_compile_options(${library} PRIVATE -Oz)
  endforeach()
endif()
