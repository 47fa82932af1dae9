# A scene in motion, and on the screen.
add_library(app STATIC
  capture.c checkpoint.c cpu_backend.c display.c gpu_backend.c letterbox.c pacer.c dry_run.c simulation.c
  painting.c shading.c)
target_link_libraries(app PUBLIC physics audio render)
