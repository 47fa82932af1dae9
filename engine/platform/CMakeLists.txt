# What differs from one system to the next. Each header is a service, and is implemented by the files of its name:
# here if plain C is enough, in sdl/ if SDL is, and else in the folders of the system.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
string(REPLACE emscripten web system ${system})
set(ENGINEJS_SYSTEM ${system} CACHE STRING "The folder of engine/platform for this system")

add_library(platform STATIC
  filesystem.c sdl/input.c sdl/key_names.c sdl/lock.c sdl/parallel.c sdl/processors.c sdl/thread.c
  sdl/ticker.c sdl/workers.c)
target_link_libraries(platform PUBLIC base)
use_packages(platform sdl2)
if(NOT ENGINEJS_STATIC)
  target_sources(platform PRIVATE sdl/library.c)
endif()

if(NOT EMSCRIPTEN)
  target_sources(platform PRIVATE sdl/keyboard.c sdl/rumble.c sdl/sdl_mixer.c sdl/speaker.c sdl/window.c)
  # Only SDL2_mixer's header, unless it is linked in: sdl_mixer.c loads the library when a game first needs it.
  pkg_check_modules(SDL2_mixer REQUIRED SDL2_mixer>=2.6)
  target_include_directories(platform SYSTEM PRIVATE ${SDL2_mixer_INCLUDE_DIRS})
  if(ENGINEJS_STATIC)
    use_packages(platform SDL2_mixer)
  endif()
endif()

set(optional folder_events.c loop.c page.c paging.c processors.c signals.c storage.c window.c)
if(ENGINEJS_SYSTEM STREQUAL linux)
  set(own folder_events.c paging.c processors.c signals.c storage.c window.c)
  target_link_libraries(platform PUBLIC rt) # For timers, before glibc 2.34.
elseif(EMSCRIPTEN)
  set(own loop.c page.c processors.c signals.c)
  include(web/web.cmake)
elseif(WIN32)
  set(own folder_events.c processors.c signals.c storage.c)
  include(windows/windows.cmake)
elseif(UNIX)
  message(STATUS "engine/platform has nothing of its own for ${ENGINEJS_SYSTEM}: using posix/ and fallback/")
else()
  message(FATAL_ERROR "engine/platform has no implementation for ${ENGINEJS_SYSTEM}.")
endif()

if(UNIX)
  target_sources(platform PRIVATE
    posix/clock.c posix/file_reader.c posix/filesystem.c posix/folder_handle.c posix/library.c posix/process.c
    posix/quiet.c posix/signals.c posix/storage.c)
  # Compiled even where they are not used, so that a change cannot break them unseen.
  list(TRANSFORM optional PREPEND fallback/ OUTPUT_VARIABLE fallbacks)
  file(GLOB for_browsers CONFIGURE_DEPENDS web/*.c)
  add_library(platform_unused OBJECT ${fallbacks} ${for_browsers})
  target_link_libraries(platform_unused PRIVATE base PkgConfig::sdl2)
endif()

# fallback/ has the least that each optional file may do, for a system that does not list it among its own.
foreach(file ${optional})
  if(file IN_LIST own)
    target_sources(platform PRIVATE ${ENGINEJS_SYSTEM}/${file})
  else()
    target_sources(platform PRIVATE fallback/${file})
  endif()
endforeach()
