/* What a font's tables say of shaping, for the short cuts that must give the same result as HarfBuzz. */
#pragma once

#include <hb.h>
#include <stdbool.h>

/* Adds the indices of the lookups in GSUB or GPOS that shaping uses by default, but for the features that
 * are named in `without`, a list that ends with 0. */
void rules_add_lookups(hb_face_t *face, hb_tag_t table, hb_segment_properties_t segment,
                       const hb_tag_t *without, hb_set_t *lookups);

typedef enum RuleKind {
    RULE_LIGATURE, /* It joins glyphs that are side by side. */
    RULE_PAIR,     /* It places a glyph by itself, or by one neighbour, whatever other pairs have done. */
    RULE_OTHER,
} RuleKind;

/* For text in which every glyph is a base. */
RuleKind rules_kind_of(hb_face_t *face, hb_tag_t table, unsigned lookup);
