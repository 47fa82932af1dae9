#include "audio/sound_file.h"

#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"

Decoder *sound_file_open(ByteSpan file, Error *error) {
    ByteSpan sound = bytes_from(file, tags_skip_id3(file, 0));
    if (bytes_match(sound, 8, "WAVE")) return riff_open(sound, error);
    if (bytes_match(sound, 0, "OggS")) return ogg_open(sound, error);
    if (bytes_match(sound, 0, "fLaC")) return flac_open(sound, error);
    if (mp3_recognise(file)) return mp3_open(file, error);
    error_set(error, file.size == 0 ? "it is empty" : "it is not a WAV, OGG, MP3 or FLAC file");
    return NULL;
}
