# From a scene to pixels.
add_library(render STATIC
  brush.c compose.c composition.c crowd.c difference.c draw_list.c footprint.c layering.c lettering.c motion.c
  particles.c pick.c png.c reductions.c strips.c tiles.c cpu/bins.c cpu/coverage.c cpu/cpu_renderer.c cpu/painter.c
  cpu/painter_avx2.c cpu/painter_avx512.c gpu/atlas.c gpu/gl.c gpu/gpu_renderer.c gpu/instances.c gpu/shaders.c)
target_link_libraries(render PUBLIC scene)
use_packages(render pixman-1 libpng)

# Each of these is called only after the processor has been asked whether it can run it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(cpu/painter_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
  set_source_files_properties(cpu/painter_avx512.c
                              PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512dq;-mbmi;-mbmi2")
endif()
