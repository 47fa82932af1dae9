#include "audio/sound_file.h"

#include "audio/codecs/codecs.h"
#include "audio/codecs/id3.h"

Decoder *sound_file_open(ByteSpan file, Error *error) {
    ByteSpan sound = bytes_from(file, id3_skip(file, 0));
    bool is_wave64 = bytes_match(sound, 0, "riff") && bytes_match(sound, 24, "wave");
    if (bytes_match(sound, 8, "WAVE") || is_wave64) return riff_open(sound, error);
    if (bytes_match(sound, 0, "FORM") && bytes_match(sound, 8, "AIF")) return aiff_open(sound, error);
    if (bytes_match(sound, 0, "OggS")) return ogg_open(sound, error);
    if (bytes_match(sound, 0, "fLaC")) return flac_open(sound, error);
    if (tracker_recognise(file)) return tracker_open(file, error);
    if (bytes_match(sound, 0, ".snd")) return au_open(sound, error);
    if (bytes_match(sound, 0, "caff")) return caf_open(sound, error);
    if (mp3_recognise(file)) return mp3_open(file, error);
    if (bytes_match(sound, 4, "ftyp"))
        error_set(error, "it is an MP4 or M4A file; convert it to OGG, MP3, FLAC or WAV");
    else
        error_set(error,
                  file.size == 0 ? "it is empty" : "it is not a WAV, OGG, MP3, FLAC, AIFF or tracker file");
    return NULL;
}
