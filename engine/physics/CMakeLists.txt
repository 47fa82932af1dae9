# Collision and the solvers.
add_library(physics STATIC
  integrate.c physics.c platforms.c sleep.c
  arcade/arcade.c arcade/arcade_body.c arcade/axis_islands.c arcade/constraints.c arcade/depenetration.c
  arcade/finalize.c arcade/impact.c arcade/resting.c arcade/riding.c arcade/toi.c
  classic/classic.c classic/initial_overlaps.c classic/manual_step.c
  collision/broad_phase.c collision/collider.c collision/contact_log.c collision/narrow_phase.c collision/proxies.c
  collision/queries.c collision/query_tree.c collision/shape.c collision/shape_cast.c collision/solver_set.c
  collision/tree.c collision/tree_search.c
  common/sort.c)
target_link_libraries(physics PUBLIC scene)

# Its loops gain from the extra inlining and unrolling.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
