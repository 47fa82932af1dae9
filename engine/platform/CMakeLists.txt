# What differs from one system to the next.
add_library(platform STATIC
  clock.c filesystem.c input.c paging.c processors.c quiet.c signals.c storage.c watcher.c window.c)
target_link_libraries(platform PUBLIC base)
use_packages(platform sdl2)
