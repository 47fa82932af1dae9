cmake_minimum_required(VERSION 3.22)
project(enginejs VERSION 0.1.0 LANGUAGES C DESCRIPTION "A 2D game runtime for Lua, edited while it runs")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(ENGINEJS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ENGINEJS_WERROR "Treat compiler warnings as errors" OFF)
set(ENGINEJS_PORT "" CACHE STRING "Set by scripts/port: the runtime to build, with every library linked in")
set(ENGINEJS_HOST_BUILD "" CACHE PATH "Set by scripts/port: the build for this system")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1") # Assertions stay on.

# Fused multiply-adds round differently, which would make replays depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -ffp-contract=off -fno-math-errno
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(ENGINEJS_WERROR)
  add_compile_options(-Werror)
endif()
if(ENGINEJS_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

if(ENGINEJS_PORT)
  set(ENGINEJS_STATIC ON)
  set(ENV{PKG_CONFIG_LIBDIR} $ENV{PORT_PREFIX}/lib/pkgconfig)
  set(PKG_CONFIG_ARGN --static)
  add_compile_definitions(ENGINEJS_STATIC ZIP_STATIC XML_STATIC)
  add_link_options(LINKER:--gc-sections)
endif()
find_package(PkgConfig REQUIRED)

include(cmake/sources.cmake)
include(cmake/maths.cmake)

# Links `target` with the named pkg-config packages.
function(use_packages target)
  foreach(package IN LISTS ARGN)
    if(NOT TARGET PkgConfig::${package})
      pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    endif()
    target_link_libraries(${target} PUBLIC PkgConfig::${package})
  endforeach()
endfunction()

include(cmake/text_libraries.cmake)

# Each layer uses only those before it.
foreach(layer base platform assets scene physics audio render app)
  add_subdirectory(engine/${layer})
endforeach()
add_subdirectory(bindings)
if(ENGINEJS_PORT)
  include(cmake/ports/runtime.cmake)
  return()
endif()
include(cmake/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests/unit)
  # tests/bench/run compiles the peers itself; this tells the linters how.
  add_library(bench_peers OBJECT EXCLUDE_FROM_ALL tests/bench/peers/chipmunk.c tests/bench/peers/sdl_software.c)
  use_packages(bench_peers sdl2)
endif()
