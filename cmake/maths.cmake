# sin, pow and their kin differ in the last digit from one C library to the next, and a replay notices that. So the
# engine and its Lua get musl's on every system: they are linked in under their standard names. The functions whose
# results IEEE 754 fixes, such as sqrt and floor, remain the system's.
fetch_source(musl)

set(functions acos asin atan atan2 cbrt cos cosh exp exp2 expm1 hypot log log10 log1p log2 pow sin sinh tan tanh
              cosf sinf)
set(parts __cos __cosdf __expo2 __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow __rem_pio2
          __rem_pio2_large __rem_pio2f __sin __sindf __tan exp_data log2_data log_data pow_data)

set(sources ${functions} ${parts})
list(TRANSFORM sources REPLACE "(.+)" ${musl_source}/src/math/\\1.c)
add_library(maths STATIC ${sources})
target_include_directories(maths PRIVATE ${musl_source}/src/internal ${musl_source}/arch/generic)
# Hidden, so that the shared libraries in the process keep the system's.
target_compile_options(maths PRIVATE -w -fno-sanitize=all -fvisibility=hidden
                       -include ${CMAKE_CURRENT_LIST_DIR}/musl_prelude.h)
target_link_libraries(maths PUBLIC m)

# A compiler would otherwise work some calls out itself, or turn them into others such as sincos.
list(TRANSFORM functions PREPEND -fno-builtin- OUTPUT_VARIABLE no_builtins)
target_compile_options(maths PUBLIC ${no_builtins})
