# Collision and the solvers.
add_library(physics STATIC
  crowd.c integrate.c physics.c platforms.c sleep.c steering.c field_route.c turned_bodies.c
  arcade/arcade.c arcade/arcade_body.c arcade/axis_islands.c arcade/constraints.c arcade/depenetration.c
  arcade/finalize.c arcade/impact.c arcade/resting.c arcade/riding.c arcade/toi.c
  classic/classic.c classic/initial_overlaps.c classic/manual_step.c
  collision/broad_phase.c collision/collider.c collision/contact_log.c collision/disc_grid.c collision/convex.c collision/escape.c
  collision/narrow_phase.c collision/outline.c collision/proxies.c collision/queries.c collision/query_tree.c
  collision/shape.c collision/shape_cast.c collision/solver_set.c collision/state_hash.c collision/tree.c
  collision/tree_search.c collision/turned.c
  common/sort.c
  rigid/buried.c rigid/contacts.c rigid/continuous.c rigid/dormancy.c rigid/guests.c rigid/islands.c rigid/joints.c
  rigid/outcome.c rigid/rigid.c rigid/rigid_body.c rigid/seams.c
  rigid/selection.c rigid/sensors.c rigid/solver.c)
target_link_libraries(physics PUBLIC scene)

# See common/lanes.h.
function(compile_for extension options)
  add_library(physics_${extension} OBJECT ${ARGN})
  target_link_libraries(physics_${extension} PRIVATE scene)
  target_compile_definitions(physics_${extension} PRIVATE FOR_${extension})
  target_compile_options(physics_${extension} PRIVATE ${options} $<TARGET_PROPERTY:physics,COMPILE_OPTIONS>)
  # Windows aligns a stack to only 16 bytes, and GCC spills wider vectors as if it were more.
  if(WIN32)
    target_compile_options(physics_${extension} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  target_sources(physics PRIVATE $<TARGET_OBJECTS:physics_${extension}>)
endfunction()

target_sources(physics PRIVATE collision/pair_search.c rigid/kernels.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  compile_for(AVX2 "-mavx2;-mbmi;-mbmi2" collision/pair_search.c rigid/kernels.c)
  compile_for(AVX512 -mavx512dq rigid/kernels.c)
  target_compile_definitions(physics PUBLIC HAS_AVX_FILES)
endif()

# Its loops gain from the extra inlining and unrolling.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()

