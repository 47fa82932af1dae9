# Memory, geometry, colours and errors.
add_library(base STATIC
  array.c color.c easing.c error.c heap.c heap_copy.c memo.c memory.c noise.c number_format.c page_copy.c pool.c
  region.c suggest.c)
target_link_libraries(base PUBLIC maths)
target_include_directories(base PUBLIC ..)
