# Each *_test.c is a cmocka program. `cmake --build build --target unit_tests` builds them all.
pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
if(NOT cmocka_FOUND)
  return()
endif()

add_custom_target(unit_tests)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.c)
foreach(test IN LISTS tests)
  get_filename_component(name ${test} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${test})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE app PkgConfig::cmocka)
  add_dependencies(unit_tests ${name})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# pixman is the reference that the CPU renderer's blending is held to.
use_packages(cpu_renderer_test pixman-1)
