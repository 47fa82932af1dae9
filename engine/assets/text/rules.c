#include "assets/text/rules.h"

#include "base/array.h"

#include <hb-ot.h>

void rules_add_lookups(hb_face_t *face, hb_tag_t table, hb_segment_properties_t segment,
                       const hb_tag_t *without, hb_set_t *lookups) {
    hb_feature_t features[4];
    unsigned count = 0;
    for (; count < COUNT_OF(features) && without[count]; count++)
        features[count] = (hb_feature_t){without[count], 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    hb_shape_plan_t *plan = hb_shape_plan_create(face, &segment, features, count, NULL);
    hb_ot_shape_plan_collect_lookups(plan, table, lookups);
    hb_shape_plan_destroy(plan);
}

/* 0 past the table's end. */
static uint64_t word_at(hb_blob_t *table, uint64_t offset) {
    unsigned size = 0;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    return offset + 2 <= size ? (uint64_t)bytes[offset] << 8 | bytes[offset + 1] : 0;
}

static RuleKind kind_of_subtable(hb_blob_t *table, bool places, uint64_t type, uint64_t at) {
    enum { LIGATURE = 4, SUBSTITUTION_EXTENSION = 7 };
    enum { SINGLE = 1, PAIR = 2, MARK_TO_BASE = 4, MARK_TO_MARK = 6, PLACEMENT_EXTENSION = 9 };
    enum { EXTENDED_TYPE = 2, EXTENDED_OFFSET = 4, SECOND_VALUE_FORMAT = 6 };
    if (type == (places ? PLACEMENT_EXTENSION : SUBSTITUTION_EXTENSION)) {
        type = word_at(table, at + EXTENDED_TYPE);
        at += word_at(table, at + EXTENDED_OFFSET) << 16 | word_at(table, at + EXTENDED_OFFSET + 2);
    }
    if (!places) return type == LIGATURE ? RULE_LIGATURE : RULE_OTHER;
    /* A pair that has a value for its second glyph keeps that from beginning another. */
    if (type == PAIR) return word_at(table, at + SECOND_VALUE_FORMAT) ? RULE_OTHER : RULE_PAIR;
    return type == SINGLE || (type >= MARK_TO_BASE && type <= MARK_TO_MARK) ? RULE_PAIR : RULE_OTHER;
}

RuleKind rules_kind_of(hb_face_t *face, hb_tag_t table, unsigned lookup) {
    enum { LOOKUP_LIST = 8, FLAGS = 2, SUBTABLE_COUNT = 4, SUBTABLES = 6, IGNORES_BASES = 2 };
    hb_blob_t *blob = hb_face_reference_table(face, table);
    uint64_t list = word_at(blob, LOOKUP_LIST), at = list + word_at(blob, list + 2 + 2 * (uint64_t)lookup);
    bool places = table == HB_OT_TAG_GPOS;
    RuleKind kind = word_at(blob, at + FLAGS) & IGNORES_BASES ? RULE_OTHER
                    : places                                  ? RULE_PAIR
                                                              : RULE_LIGATURE;
    for (uint64_t i = 0; kind != RULE_OTHER && i < word_at(blob, at + SUBTABLE_COUNT); i++)
        kind = kind_of_subtable(blob, places, word_at(blob, at), at + word_at(blob, at + SUBTABLES + 2 * i));
    hb_blob_destroy(blob);
    return kind;
}
