# A step is many small functions in several files, which gain from being optimised together.
if(NOT ENGINEJS_SANITIZE)
  target_compile_options(physics PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
