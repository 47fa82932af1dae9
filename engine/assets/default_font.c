#include "assets/default_font.h"

__asm__(".pushsection .rodata\n"
        ".global default_font_bytes, default_font_size\n"
        "default_font_bytes:\n"
        ".incbin \"" DEFAULT_FONT_FILE "\"\n"
        "1:\n"
        ".balign 4\n"
        "default_font_size:\n"
        ".int 1b - default_font_bytes\n"
        ".popsection");
