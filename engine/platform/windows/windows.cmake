# The rest of `platform` for Windows, and `windows_program`, which an executable links for its resources.
set(files buffering.c calendar.c clock.c commands.c console.c file_reader.c filesystem.c folder_handle.c numbers.c
          process.c quiet.c renaming.c streams.c win32.c)
list(TRANSFORM files PREPEND windows/)
target_sources(platform PRIVATE ${files})
target_link_libraries(platform PRIVATE ole32 shell32 uuid)
target_include_directories(maths PRIVATE windows/musl)
target_compile_definitions(maths PRIVATE _USE_MATH_DEFINES)

enable_language(RC)
find_program(LUA lua5.4 REQUIRED)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/enginejs.ico)
add_custom_command(OUTPUT ${icon} COMMAND ${LUA} ${CMAKE_CURRENT_LIST_DIR}/icon.lua ${icon} DEPENDS windows/icon.lua VERBATIM)
configure_file(windows/enginejs.rc.in enginejs.rc @ONLY)
add_library(windows_program OBJECT ${CMAKE_CURRENT_BINARY_DIR}/enginejs.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/enginejs.rc PROPERTIES
                            OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_LIST_DIR}/enginejs.manifest")
set_target_properties(windows_program PROPERTIES COMPILE_OPTIONS "")

# It has Linux's 8 MiB of stack, and is a console program whatever SDL's package asks for.
target_link_options(windows_program INTERFACE -static LINKER:--stack,8388608,--subsystem,console,--no-insert-timestamp)
