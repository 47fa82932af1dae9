# The browser's part of the platform, and how a program for it is linked.
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(scripts display keyboard typing pointer gamepads speaker storage loop page loader) # The last starts the others.
list(TRANSFORM scripts REPLACE "(.+)" ${page}/\\1.js)
list(TRANSFORM scripts PREPEND "SHELL:--pre-js " OUTPUT_VARIABLE pre_js)
set(library ${CMAKE_CURRENT_LIST_DIR}/browser.js)

target_sources(platform PRIVATE web/canvas.c web/events.c web/keyboard.c web/rumble.c web/speaker.c)
set_target_properties(platform PROPERTIES INTERFACE_LINK_DEPENDS "${scripts};${library}")
target_link_options(platform INTERFACE ${pre_js} "SHELL:--js-library ${library}" -O3 -g0 -Wno-version-check
  LINKER:--undefined=browser_key # Only the scripts call events.c.
  -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=48MB -sFORCE_FILESYSTEM
  # As large as on Linux, and lowest in memory, so that an overflow stops the program and damages nothing.
  -sSTACK_SIZE=8MB LINKER:--stack-first)
