/* Chooses the decoder for a sound file. */
#pragma once

#include "audio/decoder.h"

/* Goes by the contents, not the name. Refuses a file whose structure or checksums show it to be cut short or
 * damaged, without decoding it. The bytes must outlive the decoder. Errors give the cause alone. */
Decoder *sound_file_open(ByteSpan file, Error *error);
