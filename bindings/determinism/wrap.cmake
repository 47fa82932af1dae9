# See key_marks.c.
target_link_options(enginejs PRIVATE LINKER:--wrap=luaS_hash LINKER:--wrap=luaH_finishset LINKER:--wrap=luaH_set)
use_packages(app zlib)
