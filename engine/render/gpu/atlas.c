#include "render/gpu/atlas.h"

enum {
    PAGE_SIZE = 2048,                          /* The least that OpenGL ES 3.0 promises. */
    LARGEST_SHARED = PAGE_SIZE / 2,            /* A larger bitmap has a page to itself. */
    TEXEL_BUDGET = 16 * PAGE_SIZE * PAGE_SIZE, /* Beyond it, unused pages make way for new ones. */
    PIECE_TEXELS = 1 << 18,
};

static Shelf *find_shelf(Page *page, const Slot *slot) {
    for (size_t i = 0; i < page->shelves.count; i++) {
        Shelf *shelf = &page->shelves.items[i];
        bool is_snug = shelf->height >= slot->height && shelf->height <= slot->height + slot->height / 2;
        if (is_snug && shelf->used_width + slot->width <= page->width) return shelf;
    }
    if (slot->width > page->width || page->used_height + slot->height > page->height) return NULL;
    Shelf *shelf = array_push(&page->shelves);
    *shelf = (Shelf){page->used_height, slot->height, 0};
    page->used_height += slot->height;
    return shelf;
}

static size_t area_of(const Slot *slot) {
    return (size_t)slot->width * (size_t)slot->height;
}

static bool place_on_page(Atlas *atlas, size_t page, Slot *slot) {
    Shelf *shelf = find_shelf(&atlas->pages.items[page], slot);
    if (!shelf) return false;
    slot->page = (uint32_t)page;
    slot->x = shelf->used_width;
    slot->y = shelf->top;
    shelf->used_width += slot->width;
    atlas->pages.items[page].live_texels += area_of(slot);
    return true;
}

static void give_up_place(Atlas *atlas, Slot *slot) {
    if (!slot->width) return;
    Page *page = &atlas->pages.items[slot->page];
    page->live_texels -= area_of(slot);
    page->dead_texels += area_of(slot);
    slot->width = 0;
}

/* Its bitmaps are uploaded again when they are next drawn. */
static void empty_page(Atlas *atlas, size_t index) {
    Page *page = &atlas->pages.items[index];
    array_free(&page->shelves);
    *page = (Page){.texture = page->texture, .width = page->width, .height = page->height};
    for (size_t id = 0; id < atlas->slots.count; id++)
        if (atlas->slots.items[id].page == index) atlas->slots.items[id].width = 0;
}

static void drop_page(Atlas *atlas, size_t index) {
    empty_page(atlas, index);
    atlas->gl->DeleteTextures(1, &atlas->pages.items[index].texture);
    atlas->pages.items[index] = (Page){0};
}

static void take_back_retired(Atlas *atlas) {
    if (atlas->retirements != bitmap_retirements())
        for (uint32_t id = 0; id < atlas->slots.count; id++)
            if (bitmap_retired_at(id) > atlas->retirements) give_up_place(atlas, &atlas->slots.items[id]);
    atlas->retirements = bitmap_retirements();
}

/* Shelves cannot reuse a hole, so a page that is mostly holes starts afresh. A shared page keeps its texture
 * for this frame's newcomers. */
void atlas_begin_frame(Atlas *atlas) {
    atlas->frame++;
    take_back_retired(atlas);
    for (size_t i = 0; i < atlas->pages.count; i++) {
        const Page *page = &atlas->pages.items[i];
        if (page->dead_texels <= page->live_texels) continue;
        (page->width == PAGE_SIZE && page->height == PAGE_SIZE ? empty_page : drop_page)(atlas, i);
    }
}

void atlas_end_frame(Atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++)
        if (atlas->pages.items[i].texture && !atlas->pages.items[i].used_height) drop_page(atlas, i);
}

/* This bounds the room of bitmaps that are held but not drawn. */
static void keep_to_budget(Atlas *atlas) {
    size_t texels = 0;
    for (size_t i = 0; i < atlas->pages.count; i++)
        texels += (size_t)atlas->pages.items[i].width * (size_t)atlas->pages.items[i].height;
    for (size_t i = 0; i < atlas->pages.count && texels >= TEXEL_BUDGET; i++) {
        const Page *page = &atlas->pages.items[i];
        if (!page->texture || page->last_frame + 1 >= atlas->frame) continue;
        texels -= (size_t)page->width * (size_t)page->height;
        drop_page(atlas, i);
    }
}

static bool place_on_new_page(Atlas *atlas, Slot *slot, bool may_share) {
    keep_to_budget(atlas);
    bool is_shared = may_share && slot->width <= LARGEST_SHARED && slot->height <= LARGEST_SHARED;
    Page page = {.texture = gl_create_texture(atlas->gl, GL_LINEAR),
                 .width = is_shared ? PAGE_SIZE : slot->width,
                 .height = is_shared ? PAGE_SIZE : slot->height};
    if (!gl_allocate_texture(atlas->gl, page.width, page.height)) {
        atlas->gl->DeleteTextures(1, &page.texture);
        return false;
    }
    size_t index = 0;
    while (index < atlas->pages.count && atlas->pages.items[index].texture) index++;
    if (index == atlas->pages.count) array_resize(&atlas->pages, index + 1);
    atlas->pages.items[index] = page;
    return place_on_page(atlas, index, slot);
}

static bool place(Atlas *atlas, Slot *slot, bool may_share) {
    for (size_t page = 0; may_share && page < atlas->pages.count; page++)
        if (place_on_page(atlas, page, slot)) return true;
    return place_on_new_page(atlas, slot, may_share);
}

/* The next rows, at most `count`. The bytes go up as they are, blue first; the shader puts them in order. */
static void upload(Atlas *atlas, Slot *slot, const Bitmap *bitmap, int count) {
    count = lesser_int(count, slot->height - slot->rows);
    if (count == 0) return;
    atlas->gl->BindTexture(GL_TEXTURE_2D, atlas->pages.items[slot->page].texture);
    atlas->gl->TexSubImage2D(GL_TEXTURE_2D, 0, slot->x, slot->y + slot->rows, slot->width, count, GL_RGBA,
                             GL_UNSIGNED_BYTE, bitmap->pixels + (size_t)slot->rows * (size_t)slot->width);
    slot->rows += count;
}

static bool fills_its_page(const Atlas *atlas, const Slot *slot) {
    const Page *page = &atlas->pages.items[slot->page];
    return page->width == slot->width && page->height == slot->height;
}

static Slot *find_place(Atlas *atlas, const Bitmap *bitmap, bool is_target) {
    while (atlas->slots.count <= bitmap->id) *array_push(&atlas->slots) = (Slot){0};
    Slot *slot = &atlas->slots.items[bitmap->id];
    bool has_place = slot->width == bitmap->width && slot->height == bitmap->height &&
                     (!is_target || fills_its_page(atlas, slot));
    if (!has_place) {
        give_up_place(atlas, slot);
        Slot fresh = {.width = bitmap->width, .height = bitmap->height};
        if (!place(atlas, &fresh, !is_target)) return NULL;
        *slot = fresh;
    }
    if (slot->revision != bitmap->revision) slot->rows = 0;
    slot->revision = bitmap->revision;
    atlas->pages.items[slot->page].last_frame = atlas->frame;
    return slot;
}

const Slot *atlas_find(Atlas *atlas, const Bitmap *bitmap, bool is_target) {
    Slot *slot = find_place(atlas, bitmap, is_target);
    if (slot && is_target) slot->rows = slot->height;
    if (slot) upload(atlas, slot, bitmap, slot->height);
    return slot;
}

double atlas_upload_ahead(Atlas *atlas, const Bitmap *bitmap) {
    take_back_retired(atlas); /* Its id may have been another's. */
    Slot *slot = find_place(atlas, bitmap, false);
    if (!slot) return 1;
    upload(atlas, slot, bitmap, 1 + PIECE_TEXELS / slot->width);
    return (double)slot->rows / slot->height;
}

void atlas_free(Atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++) array_free(&atlas->pages.items[i].shelves);
    array_free(&atlas->pages);
    array_free(&atlas->slots);
}
