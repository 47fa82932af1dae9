#include "assets/atlas_json.h"

#include "assets/document_limits.h"
#include "assets/files.h"
#include "base/memory.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* No position or size is further from 0, so sums of a few fit an int32_t. */
enum { REACH = 1 << 20 };

typedef struct Reader {
    AtlasContent *content;
    const char *path;
    char place[160]; /* Such as "frame 'run 0': ". */
    json_t *numbers; /* Of the frames, by name. */
    Error *error;
    bool failed; /* Only the first fault is told. Reading goes on with harmless values. */
} Reader;

FORMATS(2, 3) static void fail(Reader *reader, const char *format, ...) {
    if (reader->failed) return;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_write(reader->error, "%s: %s%s", reader->path, reader->place, cause);
    reader->failed = true;
}

static void enter(Reader *reader, const char *kind, const char *name) {
    snprintf(reader->place, sizeof reader->place, "%s '%.100s': ", kind, name);
}

/* A field is named by its path from `object`, such as "frame.x". NULL if it is missing or null. */
static json_t *find(json_t *object, const char *field) {
    for (const char *dot = NULL; (dot = strchr(field, '.')); field = dot + 1)
        object = json_object_getn(object, field, (size_t)(dot - field));
    json_t *value = json_object_get(object, field);
    return json_is_null(value) ? NULL : value;
}

static void refuse(Reader *reader, json_t *object, const char *field, const char *expected) {
    if (find(object, field))
        fail(reader, "%s must be %s", field, expected);
    else
        fail(reader, "%s is missing", field);
}

/* Aseprite writes a tag's `repeat` as text. */
static int32_t integer(Reader *reader, json_t *object, const char *field, int32_t low, int32_t high) {
    json_t *value = find(object, field);
    const char *text = json_string_value(value);
    char *end = NULL;
    double number = text ? (double)strtol(text, &end, 10) : json_number_value(value);
    bool is_number = text ? end > text && !*end : json_is_number(value);
    if (is_number && number >= low && number <= high && number == (int32_t)number) return (int32_t)number;
    char expected[64];
    snprintf(expected, sizeof expected, "a whole number from %d to %d", low, high);
    refuse(reader, object, field, expected);
    return low;
}

static int32_t member(Reader *reader, json_t *object, const char *field, const char *name, int32_t low) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", field, name);
    return integer(reader, object, path, low, REACH);
}

static PixelBox rectangle(Reader *reader, json_t *object, const char *field, int32_t lowest) {
    int32_t x = member(reader, object, field, "x", lowest), y = member(reader, object, field, "y", lowest);
    int32_t width = member(reader, object, field, "w", 0), height = member(reader, object, field, "h", 0);
    return (PixelBox){x, y, x + width, y + height};
}

static const char *text_of(Reader *reader, json_t *object, const char *field) {
    const char *text = json_string_value(find(object, field));
    if (!text) refuse(reader, object, field, "text");
    return text ? text : "";
}

/* NULL, which Jansson takes for an empty list, if it is missing. */
static json_t *list_of(Reader *reader, json_t *object, const char *field) {
    json_t *list = find(object, field);
    if (list && !json_is_array(list)) refuse(reader, object, field, "a list");
    return list;
}

static ClipPlan *add_plan(Reader *reader, ClipKind kind, const char *name, size_t first, size_t count) {
    ClipPlan *plan = array_push(&reader->content->plans);
    *plan = (ClipPlan){memory_copy_string(name), (int32_t)first, (int32_t)count,
                       (int32_t)count,           kind,           .loops = true};
    return plan;
}

static Borders borders_around(Reader *reader, json_t *object, const char *field, SubImage part) {
    PixelBox centre = rectangle(reader, object, field, 0);
    if (centre.right > part.full_width || centre.bottom > part.full_height)
        fail(reader, "%s must lie within %d x %d", field, part.full_width, part.full_height);
    return (Borders){centre.left, centre.top, part.full_width - centre.right,
                     part.full_height - centre.bottom};
}

/* TexturePacker gives the centre for Phaser, and the sides for PixiJS. */
static Borders read_borders(Reader *reader, json_t *object, SubImage part) {
    if (find(object, "scale9Borders")) return borders_around(reader, object, "scale9Borders", part);
    Borders borders = {0};
    if (!find(object, "borders")) return borders;
    borders.left = integer(reader, object, "borders.left", 0, part.full_width);
    borders.top = integer(reader, object, "borders.top", 0, part.full_height);
    borders.right = integer(reader, object, "borders.right", 0, part.full_width - borders.left);
    borders.bottom = integer(reader, object, "borders.bottom", 0, part.full_height - borders.top);
    return borders;
}

/* `spriteSourceSize` has the size of the pixels proper. `frame` may have it turned, as some packers write a
 * rotated frame, or with Aseprite's inner padding around it. */
static void read_trim(Reader *reader, json_t *object, SubImage *part) {
    part->left = integer(reader, object, "spriteSourceSize.x", -REACH, REACH);
    part->top = integer(reader, object, "spriteSourceSize.y", -REACH, REACH);
    if (!find(object, "spriteSourceSize.w")) return;
    int32_t width = integer(reader, object, "spriteSourceSize.w", 0, REACH);
    int32_t height = integer(reader, object, "spriteSourceSize.h", 0, REACH);
    int32_t padding = (part->width - width) / 2;
    if (padding > 0 && part->width == width + 2 * padding && part->height == height + 2 * padding) {
        part->x += padding;
        part->y += padding;
    } else if (!part->rotated || part->width != height || part->height != width) {
        return;
    }
    part->width = width;
    part->height = height;
}

static void read_frame(Reader *reader, const char *name, json_t *object) {
    AtlasContent *content = reader->content;
    enter(reader, "frame", name);
    PixelBox box = rectangle(reader, object, "frame", 0);
    json_t *rotated = find(object, "rotated");
    if (rotated && !json_is_boolean(rotated)) refuse(reader, object, "rotated", "true or false");
    SubImage part = {box.left, box.top, box.right - box.left, box.bottom - box.top,
                     .rotated = json_is_true(rotated)};
    if (find(object, "spriteSourceSize")) read_trim(reader, object, &part);
    bool has_size = find(object, "sourceSize") != NULL;
    part.full_width = has_size ? integer(reader, object, "sourceSize.w", 1, REACH) : part.left + part.width;
    part.full_height = has_size ? integer(reader, object, "sourceSize.h", 1, REACH) : part.top + part.height;
    if (part.full_width < 1 || part.full_height < 1) fail(reader, "frame has no size");
    AtlasFrame frame = {part, read_borders(reader, object, part), (int32_t)content->frames.count, 0};
    if (find(object, "duration")) frame.seconds = integer(reader, object, "duration", 0, INT32_MAX) / 1000.0;
    json_object_set_new(reader->numbers, name, json_integer(frame.number));
    add_plan(reader, CLIP_FRAME, name, content->frames.count, 1);
    *array_push(&content->frames) = frame;
}

static void read_frames(Reader *reader, json_t *root) {
    json_t *frames = find(root, "frames"), *frame = NULL;
    const char *name = NULL;
    size_t index = 0;
    json_object_foreach(frames, name, frame) read_frame(reader, name, frame);
    json_array_foreach(frames, index, frame) {
        snprintf(reader->place, sizeof reader->place, "frames[%zu]: ", index);
        read_frame(reader, text_of(reader, frame, "filename"), frame);
    }
    reader->content->own_frames = reader->content->frames.count;
    if (find(root, "textures") && !frames)
        fail(reader, "textures lists several images; export it as JSON (Hash) or JSON (Array)");
    if (reader->content->own_frames == 0) refuse(reader, root, "frames", "a list or a hash of some frames");
}

/* A ping-pong shows the frame at each end once, and each way counts as one of its repeats. */
static void read_tag(Reader *reader, json_t *tag) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = text_of(reader, tag, "name");
    enter(reader, "tag", name);
    if (json_number_value(find(tag, "to")) >= (double)reader->content->own_frames)
        fail(reader, "to must be below %zu, the count of frames; export every frame, without Ignore Empty",
             reader->content->own_frames);
    int32_t last = (int32_t)reader->content->own_frames - 1, from = integer(reader, tag, "from", 0, last);
    int64_t count = integer(reader, tag, "to", from, last) - from + 1;
    int64_t repeats = find(tag, "repeat") ? integer(reader, tag, "repeat", 0, CLIP_LENGTH_LIMIT) : 0;
    const char *direction = find(tag, "direction") ? text_of(reader, tag, "direction") : directions[0];
    size_t way = 0;
    while (way < COUNT_OF(directions) && strcmp(direction, directions[way]) != 0) way++;
    if (way == COUNT_OF(directions))
        refuse(reader, tag, "direction", "forward, reverse, pingpong or pingpong_reverse");
    ClipPlan *plan = add_plan(reader, CLIP_TAG, name, (size_t)from, (size_t)count);
    plan->reversed = way % 2 == 1;
    plan->pingpong = way >= 2 && count > 1;
    plan->loops = repeats == 0;
    int64_t length = plan->pingpong ? (repeats ? 1 + repeats * (count - 1) : 2 * (count - 1))
                                    : (repeats ? repeats * count : count);
    if (length > CLIP_LENGTH_LIMIT)
        fail(reader, "repeat makes it play more than %d frames", CLIP_LENGTH_LIMIT);
    else
        plan->length = (int32_t)length;
}

/* TexturePacker's: a list of frames' names. */
static void read_animation(Reader *reader, const char *name, json_t *list) {
    AtlasContent *content = reader->content;
    enter(reader, "animation", name);
    if (json_array_size(list) == 0) fail(reader, "it must be a list of some frames' names");
    add_plan(reader, CLIP_TAG, name, content->frames.count, json_array_size(list));
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach(list, index, item) {
        const char *wanted = json_is_string(item) ? json_string_value(item) : "";
        json_t *number = json_object_get(reader->numbers, wanted);
        if (!number) fail(reader, "item %zu, '%.100s', is no frame's name", index, wanted);
        AtlasFrame frame = content->frames.items[json_integer_value(number)];
        *array_push(&content->frames) = frame;
    }
}

/* As an image, a slice is what its first key bounds. An export of some frames alone keeps the keys of all. */
static void read_slice(Reader *reader, json_t *slice) {
    AtlasContent *content = reader->content;
    const char *name = text_of(reader, slice, "name");
    enter(reader, "slice", name);
    json_t *keys = list_of(reader, slice, "keys"), *object = NULL;
    size_t index = 0;
    json_array_foreach(keys, index, object) {
        SliceKey key = {.frame = integer(reader, object, "frame", 0, INT32_MAX)};
        key.bounds = rectangle(reader, object, "bounds", -REACH);
        key.has_pivot = find(object, "pivot") != NULL;
        if (key.has_pivot) key.pivot_x = integer(reader, object, "pivot.x", -REACH, REACH);
        if (key.has_pivot) key.pivot_y = integer(reader, object, "pivot.y", -REACH, REACH);
        if (index == 0) {
            AtlasFrame frame = content->frames.items[lesser_int(key.frame, (int)content->own_frames - 1)];
            frame.part = subimage_crop(frame.part, key.bounds);
            frame.borders =
                find(object, "center") ? borders_around(reader, object, "center", frame.part) : (Borders){0};
            name = add_plan(reader, CLIP_SLICE, name, content->frames.count, 1)->name;
            *array_push(&content->frames) = frame;
        }
        key.name = name;
        *array_push(&content->keys) = key;
    }
}

/* Old versions of Aseprite wrote the image's whole path on its maker's disk. */
static void read_image(Reader *reader, json_t *root) {
    char *name = memory_copy_string(text_of(reader, root, "meta.image"));
    for (char *at = name; (at = strchr(at, '\\'));) *at = '/';
    const char *own = strrchr(name, '/'), *folder_end = strrchr(reader->path, '/');
    own = own && (name[0] == '/' || name[1] == ':') ? own + 1 : name;
    int folder = folder_end ? (int)(folder_end - reader->path) + 1 : 0;
    size_t size = (size_t)folder + strlen(own) + 1;
    char *joined = memory_zeroed(size, 1);
    snprintf(joined, size, "%.*s%s", folder, reader->path, own);
    reader->content->image = files_normalize(joined);
    free(joined);
    free(name);
}

static void read_names(Reader *reader, json_t *root) {
    add_plan(reader, CLIP_TAG, "", 0, reader->content->own_frames);
    json_t *tags = list_of(reader, root, "meta.frameTags"), *slices = list_of(reader, root, "meta.slices");
    json_t *animations = find(root, "animations"), *item = NULL;
    const char *name = NULL;
    size_t index = 0;
    json_array_foreach(tags, index, item) {
        snprintf(reader->place, sizeof reader->place, "meta.frameTags[%zu]: ", index);
        read_tag(reader, item);
    }
    json_array_foreach(slices, index, item) {
        snprintf(reader->place, sizeof reader->place, "meta.slices[%zu]: ", index);
        read_slice(reader, item);
    }
    json_object_foreach(animations, name, item) read_animation(reader, name, item);
}

static void read_root(Reader *reader, json_t *root) {
    read_frames(reader, root);
    if (reader->failed) return;
    reader->place[0] = '\0';
    read_image(reader, root);
    if (find(root, "meta.size")) {
        PixelSize size = {integer(reader, root, "meta.size.w", 0, REACH), 0};
        size.height = integer(reader, root, "meta.size.h", 0, REACH);
        if (!reader->failed)
            reader->failed = !atlas_content_fits(reader->content, reader->path, size, reader->error);
    }
    read_names(reader, root);
}

bool atlas_json_read(AtlasContent *content, const char *path, const char *text, size_t length, Error *error) {
    if (length > DOCUMENT_SIZE_LIMIT)
        return error_set(error, "%s: an atlas may have at most %d MiB", path, DOCUMENT_SIZE_LIMIT >> 20);
    size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (memchr(text, '\0', length < 16 ? length : 16))
        return error_set(
            error, "%s is not JSON in UTF-8; an atlas is the .json file that is exported with its image",
            path);
    Error cause;
    if (!document_check_json(text, length, &cause)) return error_set(error, "%s: %s", path, cause.message);
    json_error_t problem;
    json_t *root = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &problem);
    if (!root) return error_set(error, "%s: line %d: malformed JSON: %s", path, problem.line, problem.text);
    Reader reader = {content, path, .numbers = json_object(), .error = error};
    read_root(&reader, root);
    json_decref(reader.numbers);
    json_decref(root);
    return !reader.failed;
}

void atlas_content_free(AtlasContent *content) {
    for (size_t i = 0; i < content->plans.count; i++) free(content->plans.items[i].name);
    free(content->image);
    array_free(&content->frames);
    array_free(&content->plans);
    array_free(&content->keys);
}

bool atlas_content_fits(const AtlasContent *content, const char *path, PixelSize image, Error *error) {
    for (size_t i = 0; i < content->own_frames; i++) {
        PixelBox box = subimage_stored(content->frames.items[i].part);
        if (box.right > image.width || box.bottom > image.height)
            return error_set(error, "%s: frame '%.100s': frame reaches (%d, %d), but '%s' is %d x %d", path,
                             content->plans.items[i].name, box.right, box.bottom, content->image, image.width,
                             image.height);
    }
    return true;
}
