/* ID3v2 tags, which mostly come before an MP3's frames. */
#pragma once

#include "audio/codecs/tags.h"

/* Where the tags that start at `at` end, or `at` if there is none. */
size_t id3_skip(ByteSpan file, size_t at);

/* Reads the named texts and comments of the tags that the file starts with, as NAME=value. */
void id3_read(Tags *tags, ByteSpan file, unsigned rate);
