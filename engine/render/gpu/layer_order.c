#include "render/gpu/layer_order.h"

#include "base/maths.h"
#include "base/memory.h"

/* The calls that go into a layer, or into those within it, lie from `first` to before `end`. */
typedef struct LayerCalls {
    size_t first, end;
    const DrawCall *carrier;
} LayerCalls;

typedef struct Ordering {
    DrawCalls *plan;
    const DrawCall *calls; /* As they were. */
    LayerCalls *layers;    /* By number. */
} Ordering;

static uint16_t outer_of(const DrawFrame *frame, uint16_t layer) {
    return frame->shadings.items[layer - 1].outer;
}

int layer_depth_of(const DrawFrame *frame) {
    int deepest = 0;
    for (size_t i = 0; i < frame->shadings.count; i++) {
        int depth = shading_has_layer(&frame->shadings.items[i]);
        for (uint16_t at = frame->shadings.items[i].outer; at; at = outer_of(frame, at)) depth++;
        deepest = greater_int(deepest, depth);
    }
    return deepest;
}

static void note_content(const Ordering *ordering, uint16_t layer, size_t index) {
    for (; layer; layer = outer_of(ordering->plan->frame, layer)) {
        LayerCalls *calls = &ordering->layers[layer];
        if (!calls->end || index < calls->first) calls->first = index;
        if (index >= calls->end) calls->end = index + 1;
    }
}

/* All that the carrier can sample, with room for filtering. */
static PixelBox sampled_box(const DrawCall *carrier) {
    const DrawInstance *box = carrier->carrier;
    bool is_turned = box->rotation != 0;
    double x = box->left + box->width / 2.0, across = (box->width + is_turned * (double)box->height) / 2 + 3;
    double y = box->top + box->height / 2.0, down = (box->height + is_turned * (double)box->width) / 2 + 3;
    PixelBox area = pass_area(carrier->pass);
    return (PixelBox){(int)clamp(x - across, 0, area.right), (int)clamp(y - down, 0, area.bottom),
                      (int)clamp(x + across, 0, area.right), (int)clamp(y + down, 0, area.bottom)};
}

static void emit(DrawCalls *plan, DrawCall call, const DrawPass *pass, int depth) {
    call.pass = pass;
    call.depth = depth;
    *array_push(&plan->calls) = call;
}

/* `pass` is the one that the outermost layer is shown in; NULL for calls that are in no layer. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as groups nest. */
static void emit_contents(const Ordering *ordering, uint16_t layer, const DrawPass *pass, int depth) {
    DrawCalls *plan = ordering->plan;
    for (size_t i = ordering->layers[layer].first; i < ordering->layers[layer].end; i++) {
        const DrawCall *call = &ordering->calls[i];
        const DrawPass *shown_in = pass ? pass : call->pass;
        uint16_t inner = call->carrier ? call->shading : call->layer;
        if (inner == layer && !call->carrier) emit(plan, *call, shown_in, depth);
        while (inner && outer_of(plan->frame, inner) != layer) inner = outer_of(plan->frame, inner);
        const DrawCall *carrier = ordering->layers[inner].carrier;
        if (!carrier || ordering->layers[inner].end != i + 1) continue;
        DrawCall clearing = {.clip = sampled_box(carrier), .mask = NO_MASK};
        memcpy(clearing.textures, carrier->textures, sizeof clearing.textures);
        emit(plan, clearing, shown_in, depth + 1);
        emit_contents(ordering, inner, shown_in, depth + 1);
        emit(plan, *carrier, shown_in, depth);
    }
}

void layer_order_apply(DrawCalls *plan) {
    const DrawFrame *frame = plan->frame;
    size_t count = plan->calls.count;
    if (!count || !layer_depth_of(frame)) return;
    DrawCall *calls =
        memcpy(memory_resize(NULL, count, sizeof *calls), plan->calls.items, count * sizeof *calls);
    Ordering ordering = {plan, calls, memory_zeroed(frame->shadings.count + 1, sizeof(LayerCalls))};
    ordering.layers[0].end = count;
    for (size_t i = 0; i < count; i++) {
        if (calls[i].carrier)
            ordering.layers[calls[i].shading].carrier = &calls[i];
        else
            note_content(&ordering, calls[i].layer, i);
    }
    /* An empty layer is shown where its carrier stands. Inner layers have the higher numbers. */
    for (size_t layer = frame->shadings.count; layer > 0; layer--) {
        const LayerCalls *found = &ordering.layers[layer];
        if (found->carrier && !found->end)
            note_content(&ordering, (uint16_t)layer, (size_t)(found->carrier - calls));
    }
    plan->calls.count = 0;
    emit_contents(&ordering, 0, NULL, 0);
    free(ordering.layers);
    free(calls);
}
