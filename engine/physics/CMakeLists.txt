# Collision and the solvers.
add_library(physics STATIC
  crowd.c integrate.c physics.c platforms.c sleep.c steering.c field_route.c turned_bodies.c
  arcade/arcade.c arcade/arcade_body.c arcade/axis_islands.c arcade/constraints.c arcade/depenetration.c
  arcade/finalize.c arcade/impact.c arcade/resting.c arcade/riding.c arcade/toi.c
  classic/classic.c classic/initial_overlaps.c classic/manual_step.c
  collision/broad_phase.c collision/collider.c collision/contact_log.c collision/convex.c collision/escape.c
  collision/narrow_phase.c collision/outline.c collision/proxies.c collision/queries.c collision/query_tree.c
  collision/shape.c collision/shape_cast.c collision/solver_set.c collision/state_hash.c collision/tree.c
  collision/tree_search.c collision/turned.c
  common/sort.c
  rigid/contacts.c rigid/continuous.c rigid/dormancy.c rigid/guests.c rigid/islands.c rigid/joints.c
  rigid/kernel_avx2.c rigid/kernel_portable.c rigid/outcome.c rigid/rigid.c rigid/rigid_body.c rigid/seams.c
  rigid/selection.c rigid/sensors.c rigid/solver.c)
target_link_libraries(physics PUBLIC scene)

# Its loops gain from the extra inlining and unrolling.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()

# It is called only after the processor has been asked whether it can run it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(rigid/kernel_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
