/* A window with a renderer in it. */
#pragma once

#include "app/letterbox.h"
#include "base/error.h"

/* RENDERER_ANY_OPENGL is like RENDERER_AUTO, but takes OpenGL in software too. */
typedef enum RendererChoice { RENDERER_AUTO, RENDERER_GPU, RENDERER_CPU, RENDERER_ANY_OPENGL } RendererChoice;

typedef struct Display Display;

/* Fails where there is no real display, or no OpenGL for RENDERER_GPU. `uncapped` turns vsync off. */
Display *display_open(const DisplayMode *mode, RendererChoice renderer, bool uncapped, Error *error);
void display_close(Display *display);

/* One with OpenGL that is never shown, and needs no desktop. NULL if there is no OpenGL. */
Display *display_open_hidden(void);

/* Goes over to any OpenGL that there is, in a new window that takes the old one's place. False, with nothing
 * changed, if there is none. */
bool display_use_opengl(Display *display);

/* Whether the file compiles, on a display with OpenGL. */
bool display_check_shader(Display *display, const ShaderFile *file, Error *error);

/* Readies a bitmap for its first frame, no later than about `deadline` by clock_now. Returns the share that
 * is done. */
double display_upload_ahead(Display *display, const Bitmap *bitmap, double deadline);

/* Applies what differs from the last mode. Cheap when nothing does. */
void display_set_mode(Display *display, const DisplayMode *mode);

void display_set_icon(Display *display, const Bitmap *picture);

/* A frame whose last pass clears the canvas's part of the window. Fill it, then present it. It first
 * finishes the frame before, so bitmaps may change between here and display_present. */
DrawFrame *display_begin_frame(Display *display, Color background);

/* Starts to draw the frame while the caller goes on, and locks its bitmaps until that is finished. Does
 * nothing and returns false if the window already shows the same frame, unless it is uncapped. */
bool display_present(Display *display);

/* Completes and shows the frame being drawn, if any. Call it before sleeping, and before a bitmap's pixels
 * are replaced. */
void display_finish(Display *display);

/* From the coordinates of window events to the canvas. */
Vector display_to_canvas(const Display *display, Vector window_point);
Vector display_to_window(const Display *display, Vector canvas_point);

/* In the coordinates of window events. */
Vector display_window_size(const Display *display);

/* Frames a second; 0 if unknown. */
double display_refresh_rate(const Display *display);

/* "gpu" or "cpu". */
const char *display_renderer_name(const Display *display);

/* Draws a frame into `pixels` (0xAARRGGBB, frame->width * frame->height of them) with the display's renderer.
 * With no display it uses the CPU renderer. Afterwards the frame is fit only to be begun again or freed. */
void display_capture(Display *display, DrawFrame *frame, uint32_t *pixels);
