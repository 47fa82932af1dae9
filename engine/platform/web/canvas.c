/* The page's canvas, as the game's window. The page decides its size. */
#include "platform/window.h"

#include "base/array.h"
#include "platform/web/browser.h"

#include <SDL.h>
#include <SDL_opengles2.h>
#include <string.h>

struct Window {
    ARRAY(uint32_t) pixels, converted;
    int stride;
    bool damaged, context_is_new;
};

static Window canvas;

bool desktop_connect(Error *error) {
    return SDL_InitSubSystem(SDL_INIT_EVENTS) == 0 || error_set(error, "%s", SDL_GetError());
}

bool desktop_connect_unseen(bool off_screen) {
    (void)off_screen;
    return desktop_connect(&(Error){0});
}

void desktop_disconnect(void) {
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}

PixelSize desktop_size(void) {
    return window_size(&canvas);
}

void desktop_show_cursor(bool shown) {
    browser_show_cursor(shown);
}

Window *window_open(PixelSize size, bool opengl, Error *error) {
    (void)size;
    canvas.context_is_new = false;
    if (browser_open_canvas(opengl)) return &canvas;
    error_set(error, "this browser has no %s", opengl ? "WebGL 2" : "canvas");
    return NULL;
}

void window_close(Window *window) {
    if (!window) return;
    array_free(&window->pixels);
    array_free(&window->converted);
}

void window_take_place(Window *window, const Window *old) {
    (void)window, (void)old;
}

void window_show(Window *window) {
    (void)window;
    browser_show_canvas();
}

void window_set_title(Window *window, const char *title) {
    (void)window;
    browser_set_title(title);
}

/* The page has the icon. */
void window_set_icon(Window *window, uint32_t *pixels, int side) {
    (void)window, (void)pixels, (void)side;
}

void window_set_size(Window *window, PixelSize size) {
    (void)window, (void)size;
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    (void)window;
    browser_set_fullscreen(fullscreen);
}

static PixelSize measure(bool in_pixels) {
    PixelSize size;
    browser_measure_canvas(&size.width, &size.height, in_pixels);
    return size;
}

PixelSize window_size(const Window *window) {
    (void)window;
    return measure(false);
}

PixelSize window_pixel_size(const Window *window) {
    (void)window;
    return measure(true);
}

double window_refresh_rate(const Window *window) {
    (void)window;
    return browser_refresh_rate();
}

void browser_canvas_changed(bool context_is_new) {
    canvas.damaged = true;
    canvas.context_is_new |= context_is_new;
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
}

bool window_take_damage(Window *window) {
    bool damaged = window->damaged;
    window->damaged = false;
    return damaged;
}

PixelView window_pixels(Window *window) {
    PixelSize size = measure(true);
    array_resize(&window->pixels, (size_t)size.width * (size_t)size.height);
    window->stride = size.width;
    return (PixelView){window->pixels.items, size.width, size.height, size.width};
}

/* The browser takes red first. */
static void put_box(Window *window, PixelBox box) {
    int width = box.right - box.left, height = box.bottom - box.top;
    array_resize(&window->converted, (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++) {
        const uint32_t *from = window->pixels.items + (ptrdiff_t)(box.top + y) * window->stride + box.left;
        uint32_t *restrict to = window->converted.items + (ptrdiff_t)y * width;
        for (int x = 0; x < width; x++)
            to[x] = 0xff000000 | (from[x] & 0xff) << 16 | (from[x] & 0xff00) | (from[x] >> 16 & 0xff);
    }
    browser_put_pixels(window->converted.items, box.left, box.top, width, height);
}

void window_show_pixels(Window *window, const PixelBox *boxes, size_t count) {
    for (size_t i = 0; i < count; i++) put_box(window, boxes[i]);
    if (count) browser_show_pixels();
}

ContextState window_take_context_state(Window *window) {
    if (browser_context_is_lost()) return CONTEXT_LOST;
    bool is_new = window->context_is_new;
    window->context_is_new = false;
    return is_new ? CONTEXT_NEW : CONTEXT_KEPT;
}

/* WebGL cannot map a buffer, so what is written goes here first. One range is mapped at a time. */
static ARRAY(char) mapped;
static GLintptr mapped_offset;

static void *map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    (void)target, (void)access;
    mapped_offset = offset;
    array_resize(&mapped, (size_t)size);
    return mapped.items;
}

static GLboolean unmap_buffer(GLenum target) {
    glBufferSubData(target, mapped_offset, (GLsizeiptr)mapped.count, mapped.items);
    return GL_TRUE;
}

void window_make_current(Window *window) {
    (void)window;
}

static const GLubyte *get_string(GLenum kind) {
    static char driver[256];
    if (kind != GL_RENDERER) return glGetString(kind);
    browser_driver_name(driver, sizeof driver);
    return (const GLubyte *)driver;
}

void *window_gl_function(const char *name) {
    if (strcmp(name, "glGetString") == 0) return (void *)get_string;
    if (strcmp(name, "glMapBufferRange") == 0) return (void *)map_buffer_range;
    if (strcmp(name, "glUnmapBuffer") == 0) return (void *)unmap_buffer;
    return emscripten_webgl_get_proc_address(name);
}

/* The browser shows what has been drawn, at each refresh of the display. */
void window_set_vsync(bool vsync) {
    (void)vsync;
}

void window_swap(Window *window) {
    (void)window;
}
