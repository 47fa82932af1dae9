# Lua, from its pinned source, with our options and our tables.
fetch_source(lua)

add_library(vm STATIC
  allocator.c arguments.c census.c core.c debug.c functions.c gates.c handles.c libraries.c literals.c notes.c open.c
  pairing.c probe.c profiler.c records.c slots.c snapshot.c sort.c streams.c table.c tokens.c trace.c watchdog.c writes.c)
target_include_directories(vm PUBLIC ..)
target_include_directories(vm SYSTEM PUBLIC ${lua_source}/src)
target_link_libraries(vm PUBLIC scene PRIVATE ${CMAKE_DL_LIBS})

target_compile_definitions(vm PUBLIC LUA_COMPAT_5_3) # As Debian's lua5.4 has.
target_include_directories(vm PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# gcc would merge the jumps that end the interpreter's instructions, which the processor predicts better apart.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(core.c PROPERTIES COMPILE_OPTIONS --param=max-goto-duplication-insns=100)
endif()

if(WIN32)
  file(CONFIGURE OUTPUT lua_paths.h CONTENT "")
  target_compile_options(vm PRIVATE -include vm/windows_prelude.h)
  return()
endif()

# The system's own Lua libraries, such as busted, are there as under Debian's lua5.4.
set(scripts /usr/local/share/lua/5.4 /usr/local/lib/lua/5.4 /usr/share/lua/5.4 .)
list(TRANSFORM scripts REPLACE "(.+)" "\\1/?.lua;\\1/?/init.lua")
set(modules /usr/local/lib /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib)
list(TRANSFORM modules APPEND /lua/5.4/?.so)
file(CONFIGURE OUTPUT lua_paths.h CONTENT [[
#define LUA_PATH_DEFAULT "@scripts@"
#define LUA_CPATH_DEFAULT "@modules@;/usr/local/lib/lua/5.4/loadall.so;./?.so"
]])
target_compile_definitions(vm PRIVATE LUA_USE_LINUX)
