/* What the engine needs of the parts that HB_LEAN leaves out. */
#undef HB_NO_LAYOUT_COLLECT_GLYPHS
