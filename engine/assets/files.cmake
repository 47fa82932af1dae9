use_packages(assets zlib sdl2)
