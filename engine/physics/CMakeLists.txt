# Collision and the solvers.
add_library(physics STATIC
  actors.c arrival.c braces.c by_hand.c carry.c classic.c collider.c contacts.c convoys.c first_overlaps.c flight.c
  impact.c index.c neighbours.c queries.c resting.c roster.c separate.c shape.c sort.c tree.c tree_search.c world.c)
target_link_libraries(physics PUBLIC scene)

# Its loops gain from the extra inlining and unrolling.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
