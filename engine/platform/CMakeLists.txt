# What differs from one system to the next. Each header is a service, and is implemented by the files of its name:
# here if plain C is enough, in sdl/ if SDL is, and else in the folders of the system.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set(ENGINEJS_SYSTEM ${system} CACHE STRING "linux, or posix for any other Unix")

add_library(platform STATIC
  filesystem.c sdl/input.c sdl/library.c sdl/lock.c sdl/processors.c sdl/window.c sdl/workers.c)
target_link_libraries(platform PUBLIC base)
use_packages(platform sdl2)

if(UNIX)
  target_sources(platform PRIVATE
    posix/clock.c posix/file_reader.c posix/filesystem.c posix/library.c posix/quiet.c posix/signals.c posix/storage.c)
  # These stand in for linux/. They are compiled on Linux too, so that a change cannot break them unseen.
  add_library(platform_fallbacks OBJECT posix/fallbacks.c posix/processors.c)
  target_link_libraries(platform_fallbacks PRIVATE base)
endif()

if(ENGINEJS_SYSTEM STREQUAL linux)
  target_sources(platform PRIVATE
    linux/paging.c linux/processors.c linux/signals.c linux/storage.c linux/watcher.c linux/window.c)
elseif(UNIX)
  target_sources(platform PRIVATE $<TARGET_OBJECTS:platform_fallbacks>)
else()
  message(FATAL_ERROR "engine/platform has no implementation for ${ENGINEJS_SYSTEM}.")
endif()
