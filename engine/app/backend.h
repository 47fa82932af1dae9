/* A renderer joined to the kind of window that it needs. */
#pragma once

#include "platform/window.h"
#include "render/frame/frame.h"

typedef struct Backend Backend;

/* The first member of each kind's own struct. */
struct Backend {
    Window *window;
    const char *name;
    /* Readies the window for a frame, and gives its size in pixels. */
    PixelSize (*prepare)(Backend *backend);
    /* Starts to draw a frame of that size. */
    void (*start)(Backend *backend, const DrawFrame *frame, bool holds_last_frame);
    /* Completes the frame that was started. It may leave it for `show` or the next `start` to show. */
    void (*finish)(Backend *backend);
    void (*capture)(Backend *backend, const DrawFrame *frame, uint32_t *pixels);
    void (*close)(Backend *backend);
    /* Whether the file compiles. NULL in a backend that draws no shaders. */
    bool (*check_shader)(Backend *backend, const ShaderFile *file, Error *error);
    /* Takes a piece of a bitmap, and returns the share that it has. NULL in one that keeps no copies. */
    double (*upload_ahead)(Backend *backend, const Bitmap *bitmap);
    void (*show)(Backend *backend); /* NULL in one that shows each frame as it finishes. */
    bool uploads_at_start;          /* It reads no bitmap's pixels once `start` has returned. */
};

Backend *cpu_backend_open(PixelSize size, Error *error);
Backend *gpu_backend_open(PixelSize size, bool vsync, bool needs_hardware, Error *error);

/* Needs no window. */
void cpu_capture(const DrawFrame *frame, uint32_t *pixels);
