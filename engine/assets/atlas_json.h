/* Reads the JSON that Aseprite and TexturePacker write, with its frames as a hash or as an array. */
#pragma once

#include "assets/subimage.h"
#include "base/array.h"
#include "base/error.h"

/* The most frames that a clip may play, repeats included. */
enum { CLIP_LENGTH_LIMIT = 1000000 };

typedef struct AtlasFrame {
    SubImage part;
    Borders borders;
    int32_t number; /* Among the file's own frames. */
    double seconds; /* 0 if the file does not say. */
} AtlasFrame;

/* Where two things have one name, the earlier kind has it. */
typedef enum ClipKind { CLIP_TAG, CLIP_FRAME, CLIP_SLICE, CLIP_KINDS } ClipKind;

/* What a name shows: some consecutive frames, and the order to play them in. */
typedef struct ClipPlan {
    char *name;
    int32_t first, count;
    int32_t length; /* Of one loop; or of all its repeats, if it does not loop. */
    uint8_t kind;
    bool reversed, pingpong, loops;
} ClipPlan;

/* A slice's place from one frame on, measured in the untrimmed frame. */
typedef struct SliceKey {
    const char *name;
    int32_t frame;
    PixelBox bounds;
    int32_t pivot_x, pivot_y; /* From the corner of the bounds. */
    bool has_pivot;
} SliceKey;

typedef struct AtlasContent {
    char *image;              /* A normalised path from the game's folder. */
    ARRAY(AtlasFrame) frames; /* The file's own, then the copies that slices and lists of frames need. */
    ARRAY(ClipPlan) plans;    /* First that of each of the file's frames. The tag "" plays them all. */
    ARRAY(SliceKey) keys;
    size_t own_frames;
} AtlasContent;

/* Fills a zeroed content, which must be freed either way. The error names the file and the field. */
bool atlas_json_read(AtlasContent *content, const char *path, const char *text, size_t length, Error *error);
void atlas_content_free(AtlasContent *content);

/* Fails, in the same way, if a frame lies outside an image of that size. */
bool atlas_content_fits(const AtlasContent *content, const char *path, PixelSize image, Error *error);
