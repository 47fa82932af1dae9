use_packages(render pixman-1 libpng)

# Each of these is called only after the processor has been asked whether it can run it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(engine/render/cpu/painter_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
  set_source_files_properties(engine/render/cpu/painter_avx512.c
                              PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512dq;-mbmi;-mbmi2")
endif()
