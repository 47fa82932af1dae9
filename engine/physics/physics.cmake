# Its loops gain from the extra inlining and unrolling.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
