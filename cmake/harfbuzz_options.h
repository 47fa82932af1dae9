/* What the engine needs of the parts that HB_LEAN leaves out. */
#undef HB_NO_LAYOUT_COLLECT_GLYPHS

/* It is never called, but another part refers to it, and the linker for Windows asks for it all the same. */
#undef HB_NO_OPEN
