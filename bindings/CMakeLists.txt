add_subdirectory(vm)

set(sources
    main.c modules.c
    core/bind.c core/binding.c core/check.c core/collector.c core/dispatch.c core/environment.c core/handle.c
    core/lifetime.c core/property.c core/raise.c core/runtime.c core/scripts.c core/turn.c
    api/area.c api/atlas.c api/caducidad.c api/precarga.c
    api/azar.c api/caminos.c
    api/camara.c api/canal.c api/canvas.c api/celdas.c api/centro.c api/contacts.c api/disk.c api/emisor.c api/entrada.c
    api/errors.c
    api/family.c api/figura.c api/figuras.c api/fuente.c api/guardado.c api/hashing.c api/imagen.c api/loop.c
    api/cursor_texto.c api/descriptions.c
    api/flow.c api/tasks.c api/tween.c api/tween_fields.c api/tween_owners.c api/tweens.c api/tweens_in_place.c
    api/lienzo.c api/pincel.c
    api/queries.c api/reflect.c api/rigido.c api/scene_snapshots.c api/scenes.c api/sonido.c api/sprite.c
    api/sombreador.c api/tags.c api/teclado.c api/timers.c api/transform.c api/union.c api/vfs.c
    api/tiled/json.c api/tiled/map_files.c api/tiled/tile_import.c api/tiled/xml.c
    tools/file_handles.c tools/inspecting.c tools/joints.c tools/quiet.c tools/reloading.c tools/replaying.c
    tools/testing.c
    tools/testing_canvas.c tools/watcher.c
    host/declarations.c host/executable.c host/game.c host/page.c host/process.c host/profiling.c host/run.c
    host/screen.c host/transfer.c host/window_events.c)

# Lua 5.4's bytecode is the same on every system that the engine runs on.
if(ENGINEJS_PORT)
  set(precompile ${ENGINEJS_HOST_BUILD}/bindings/precompile)
else()
  set(precompile precompile)
  add_executable(precompile ${PROJECT_SOURCE_DIR}/scripts/packaging/precompile.c)
  target_link_libraries(precompile PRIVATE vm)
  target_link_options(precompile PRIVATE LINKER:--as-needed)
endif()

# Builds a file in. Call it in the order of the names.
macro(embed name file)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  list(APPEND embedded ${file})
  string(APPEND declarations "EMBED(${symbol}, \"${file}\");\n")
  string(APPEND entries "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
endmacro()

# Every file below scripts/enginejs, built in by the assembler, modules as bytecode.
# The type definitions are only for editors.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/enginejs/*)
list(FILTER scripts EXCLUDE REGEX "\\.meta\\.lua$")
if(EMSCRIPTEN) # A page plays only packed games, and every player would download the tools.
  list(FILTER scripts EXCLUDE REGEX "/enginejs/(game/(inspector|reload|testing)|host/(commands|inspector|reference|template))/")
  set_source_files_properties(modules.c host/screen.c PROPERTIES COMPILE_DEFINITIONS ENGINEJS_PLAYS_ONLY)
  set(script_form text) # It compresses to half the size of bytecode.
  set(packing ${scripts})
  list(FILTER packing INCLUDE REGEX "/enginejs/host/packing/")
  list(FILTER packing EXCLUDE REGEX "/signatures\\.lua$")
  list(REMOVE_ITEM scripts ${packing})
endif()
list(SORT scripts)
set(declarations "")
set(entries "")
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/scripts ${script})
  string(MAKE_C_IDENTIFIER ${name} symbol)
  if(name MATCHES "\\.lua$" AND NOT name MATCHES "^enginejs/host/template/")
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${symbol}c)
    add_custom_command(OUTPUT ${compiled} COMMAND ${precompile} ${script} "=${name}" ${compiled} ${script_form}
                       DEPENDS ${precompile} ${script} COMMENT "Compiling ${name}" VERBATIM)
    set(script ${compiled})
  endif()
  embed(${name} ${script})
endforeach()
if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/ports/busted.cmake)
  foreach(script IN LISTS busted_scripts)
    embed(libraries/${script} ${busted_folder}/${script})
  endforeach()
endif()
configure_file(embedded.c.in embedded.c @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.c PROPERTIES OBJECT_DEPENDS "${embedded}")

add_executable(enginejs ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
set_target_properties(enginejs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(enginejs PRIVATE ENGINEJS_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/stamp.cmake)
target_sources(enginejs PRIVATE ${stamp_source})
set_source_files_properties(host/executable.c PROPERTIES COMPILE_DEFINITIONS ENGINEJS_SYSTEM="${ENGINEJS_SYSTEM}")

# Expat 2.9 deprecates functions whose successors Debian 12's lacks.
set_source_files_properties(api/tiled/xml.c PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
target_compile_options(enginejs PRIVATE -Wno-missing-field-initializers) # Declaration tables are sparse.

target_link_libraries(enginejs PRIVATE vm app)
use_packages(enginejs zlib)
if(WIN32)
  target_link_libraries(enginejs PRIVATE busted windows_program)
elseif(NOT EMSCRIPTEN)
  # Lua's API is exported for C modules, such as those that busted needs.
  target_link_options(enginejs PRIVATE "LINKER:--export-dynamic-symbol=lua*" LINKER:--as-needed)
endif()
