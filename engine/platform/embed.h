/* Files that are built into the program. They cost no memory until they are read. */
#pragma once

#if defined __ELF__
#define EMBED_ASSEMBLY(symbol, path) \
    ".pushsection .rodata\n" symbol ": .incbin \"" path "\"\n" symbol "_end:\n.popsection"
#elif defined _WIN32
#define EMBED_ASSEMBLY(symbol, path) \
    ".section .rdata,\"dr\"\n" symbol ": .incbin \"" path "\"\n" symbol "_end:\n.text"
#elif defined __wasm__
#define EMBED_ASSEMBLY(symbol, path)                                                                       \
    ".section .rodata." symbol ",\"\",@\n" symbol ": .incbin \"" path "\"\n" symbol "_end:\n.size " symbol \
    ", " symbol "_end-" symbol "\n.size " symbol "_end, 0"
#else
#error "EMBED is not defined for this object format."
#endif

/* At file scope, defines for this C file the bytes from `symbol` up to `symbol_end`. The build must be told
 * that the C file depends on `path`. */
#define EMBED(symbol, path)                 \
    __asm__(EMBED_ASSEMBLY(#symbol, path)); \
    extern const char symbol[], symbol##_end[]
