# The game's files, and one cache of what they decode to.
add_library(assets STATIC
  archive.c bitmap.c cache.c file_events.c file_version.c files.c image.c libzip.c path.c path_table.c
  tile_data.c watcher.c zip_headers.c codecs/bmp.c codecs/decoding.c codecs/gif.c codecs/jpeg.c codecs/png.c
  codecs/sdl_image.c codecs/webp.c text/emoji.c)
target_sources(assets PRIVATE atlas_json.c document_limits.c glsl.c icon.c preload.c shader_file.c texture_atlas.c)
target_sources(assets PRIVATE text/alphabet.c text/carets.c text/characters.c text/digits.c text/font.c text/glyphs.c
                              text/layouts.c text/lines.c text/markup.c text/plain.c text/raster.c text/rules.c
                              text/shaping.c)
target_link_libraries(assets PUBLIC platform PRIVATE freetype harfbuzz sheenbidi unibreak)
use_packages(assets sdl2 libzip expat jansson zlib libzstd)
use_packages(assets SDL2_image libpng libjpeg libgif libwebp libwebpdemux)

set(default_font ${PROJECT_SOURCE_DIR}/assets/DejaVuSans.ttf)
set_source_files_properties(text/font.c PROPERTIES
                            COMPILE_DEFINITIONS DEFAULT_FONT_FILE="${default_font}" OBJECT_DEPENDS ${default_font})
