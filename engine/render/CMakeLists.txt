# From a scene to pixels: compose/ makes a frame, frame/ is that data, and cpu/ or gpu/ draws it.
add_library(render STATIC
  compose/compose.c compose/depth_sort.c compose/figure.c compose/interpolation.c compose/particles.c compose/pick.c
  compose/clips.c compose/corners.c compose/lights.c compose/shadows.c compose/tile_blockers.c compose/tile_cache.c
  compose/pictures.c compose/pixel_view.c compose/shapes.c compose/sprite_batch.c compose/text.c compose/tiles.c
  compose/warning.c
  frame/flatten.c frame/frame.c frame/mipmaps.c frame/polygon_strips.c frame/quad.c frame/surface_copies.c frame/visibility.c
  cpu/bins.c cpu/coverage.c cpu/cpu_renderer.c cpu/items.c cpu/painter_avx2.c cpu/painter_portable.c
  gpu/atlas.c gpu/batch_buffers.c gpu/draw_calls.c gpu/gl.c gpu/gpu_renderer.c gpu/lightmap.c gpu/shaders.c
  gpu/shadow_sheet.c
  image_diff.c png.c)
target_sources(render PRIVATE
  compose/shading.c gpu/effect_images.c gpu/effect_programs.c gpu/effect_source.c gpu/effects.c gpu/layer_order.c)
target_sources(render PRIVATE compose/footing.c compose/glyph_groups.c compose/offscreen.c)
target_link_libraries(render PUBLIC scene)
use_packages(render libpng)

# It is called only after the processor has been asked whether it can run it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(cpu/painter_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
endif()
