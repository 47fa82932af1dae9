/* How the engine's FreeType differs from the usual one. */
#include <freetype/config/ftoption.h>

#define FT_CONFIG_OPTION_SYSTEM_ZLIB
#define FT_CONFIG_OPTION_USE_PNG /* For colour emoji. */

#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
#undef FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES
#undef FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK
#undef FT_CONFIG_OPTION_INCREMENTAL
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef TT_CONFIG_OPTION_BDF

/* A variable font is drawn in its default style. This release's reader of variations has a known overflow. */
#undef TT_CONFIG_OPTION_GX_VAR_SUPPORT

/* Glyphs are hinted by FreeType's own hinter, and never by a font's programs. */
#undef TT_CONFIG_OPTION_BYTECODE_INTERPRETER
#undef TT_CONFIG_OPTION_SUBPIXEL_HINTING
#undef TT_SUPPORT_SUBPIXEL_HINTING_MINIMAL
#undef TT_USE_BYTECODE_INTERPRETER
