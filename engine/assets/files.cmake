use_packages(assets libzip sdl2)
