/* Files that are built into the program. They cost no memory until they are read. */
#pragma once

/* At file scope, defines for this C file the bytes from `symbol` up to `symbol_end`. The build must be told
 * that the C file depends on `path`. */
#ifdef __ELF__
#define EMBED(symbol, path)                                                                            \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" path "\"\n" #symbol "_end:\n.popsection"); \
    extern __attribute__((visibility("hidden"))) const char symbol[], symbol##_end[]
#else
#error "EMBED is not defined for this object format."
#endif
