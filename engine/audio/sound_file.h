/* What can be told about a sound file without decoding it. Errors give the cause alone. */
#pragma once

#include "platform/filesystem.h"

typedef enum SoundFormat { SOUND_WAV, SOUND_OGG, SOUND_MP3, SOUND_FLAC } SoundFormat;

/* Goes by the contents, not the name. Refuses other formats, and a WAV, OGG or MP3 file whose structure shows
 * it to be cut short or damaged. */
bool sound_file_identify(const FileData *data, SoundFormat *format, Error *error);
