# Memory, geometry, colours and errors.
add_library(base STATIC
  array.c color.c error.c heap.c memo.c memory.c pool.c suggest.c)
target_link_libraries(base PUBLIC maths)
target_include_directories(base PUBLIC ..)
