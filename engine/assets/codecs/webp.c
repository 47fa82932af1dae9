/* SDL2_image decodes the pixels, but gives no EXIF, so libwebp finds that. */
#include "assets/codecs/sdl_image.h"

#include <webp/decode.h>
#include <webp/demux.h>

static bool read_orientation(Decoding *decoding) {
    WebPDemuxer *chunks = WebPDemux(&(WebPData){decoding->bytes, decoding->size});
    if (!chunks) return decoding_fail(decoding, "its chunks are unreadable");
    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(chunks, "EXIF", 1, &exif))
        decoding_read_exif(decoding, exif.chunk.bytes, exif.chunk.size);
    WebPDemuxReleaseChunkIterator(&exif);
    WebPDemuxDelete(chunks);
    return true;
}

bool decode_webp(Decoding *decoding) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decoding->bytes, decoding->size, &features) != VP8_STATUS_OK)
        return decoding_fail(decoding, "its header is unreadable");
    if (features.has_animation)
        return error_set(decoding->error,
                         "cannot load '%s': it is an animated WebP; save its frames as a sprite sheet",
                         decoding->path);
    return decoding_allocate(decoding, features.width, features.height) && read_orientation(decoding) &&
           sdl_image_decode(decoding, SDL_IMAGE_WEBP);
}
