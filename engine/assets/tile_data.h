/* The cells of a Tiled layer, from the text that a map holds. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum TileEncoding {
    TILE_DATA_CSV,
    TILE_DATA_BASE64,
    TILE_DATA_ZLIB, /* Like the next two, inside base64. */
    TILE_DATA_GZIP,
    TILE_DATA_ZSTD,
} TileEncoding;

/* Fails unless the text holds exactly `count` cells, and never unpacks more than that. */
bool tile_data_decode(const char *text, size_t length, TileEncoding encoding, uint32_t *cells, size_t count,
                      Error *error);
