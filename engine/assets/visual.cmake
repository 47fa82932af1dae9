use_packages(assets SDL2_image SDL2_ttf libpng libjpeg libgif libwebp libwebpdemux libexif)

set(default_font ${PROJECT_SOURCE_DIR}/assets/DejaVuSans.ttf)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/default_font.c PROPERTIES
                            COMPILE_DEFINITIONS DEFAULT_FONT_FILE="${default_font}" OBJECT_DEPENDS ${default_font})
