/* Images from PNG, JPEG, GIF, BMP and WebP files, known by their content and not by their names. */
#pragma once

#include "assets/bitmap.h"
#include "assets/cache.h"
#include "base/color.h"

extern const AssetKind image_kind;

/* The file's one decoded copy, which is an asset of the cache; NULL on failure. */
Bitmap *image_get(const char *path, Error *error);

/* A copy in which the opaque pixels of the key's colour are transparent. It reloads with its file,
 * and lasts as long as the file's asset. */
Bitmap *image_get_keyed(const char *path, Color key, Error *error);

/* The asset to hold for a bitmap that either function returned; NULL for NULL. */
const void *image_asset(const Bitmap *bitmap);
