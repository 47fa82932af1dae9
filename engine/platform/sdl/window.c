#include "platform/window.h"

#include "base/array.h"
#include "base/memory.h"

#include <SDL.h>

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    SDL_Surface *surface;      /* SDL's own. */
    SDL_Surface *staging;      /* What is painted, if the screen's format is not ours. */
    bool surface_is_stretched; /* SDL 2.26 sizes it in points, where later ones give it every pixel. */
    ARRAY(SDL_Rect) rects;
    SDL_atomic_t damaged, resized;
};

static bool driver_is(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool desktop_connect(Error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a display (%s); use --headless to run without one",
                         SDL_GetError());
    const char *requested = SDL_getenv("SDL_VIDEODRIVER");
    if ((driver_is("offscreen") || driver_is("dummy") || driver_is("evdev")) && !(requested && *requested)) {
        desktop_disconnect();
        return error_set(error, "there is no display to open a window on; use --headless to run without one");
    }
    /* Otherwise SDL would load OpenGL to show pixels that X11 can take from shared memory. */
    if (driver_is("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

/* Wayland has only EGL, as the off-screen driver does, and its library complains when it is not running. */
bool desktop_connect_unseen(bool off_screen) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, off_screen ? "offscreen" : "x11,windows,cocoa",
                            SDL_HINT_OVERRIDE);
    bool connected = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    return connected;
}

void desktop_disconnect(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

PixelSize desktop_size(void) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0 || SDL_RectEmpty(&room)) return (PixelSize){1280, 720};
    return (PixelSize){room.w, room.h};
}

void desktop_show_cursor(bool shown) {
    SDL_ShowCursor(shown ? SDL_ENABLE : SDL_DISABLE);
}

static int notice_damage(void *self, SDL_Event *event) {
    Window *window = self;
    if (event->type != SDL_WINDOWEVENT) return 0;
    bool resized = event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
    if (resized) SDL_AtomicSet(&window->resized, 1);
    if (resized || event->window.event == SDL_WINDOWEVENT_EXPOSED) SDL_AtomicSet(&window->damaged, 1);
    return 0;
}

/* Where SDL shows pixels through a renderer of its own, that sets OpenGL's viewport only when it changes.
 * Mesa would go on placing it by the height of the buffer that it had then. */
static void renew_viewport(SDL_Renderer *renderer) {
    SDL_RenderSetViewport(renderer, &(SDL_Rect){0, 0, 1, 1});
    SDL_RenderDrawPoint(renderer, 0, 0);
    SDL_RenderSetViewport(renderer, NULL);
}

/* On Wayland, EGL may keep the buffer that it holds through a resize, so the first frame after one can be
 * cropped to the old size. A scene that stands still would stay so. */
static void redraw_if_resized(Window *window) {
    if (SDL_AtomicSet(&window->resized, 0) == 0 || !driver_is("wayland")) return;
    SDL_Renderer *renderer = SDL_GetRenderer(window->handle);
    if (renderer) renew_viewport(renderer);
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                          .windowID = SDL_GetWindowID(window->handle),
                                          .event = SDL_WINDOWEVENT_EXPOSED}});
}

static SDL_Window *create_handle(PixelSize size, Uint32 flags) {
    return SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                            flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static bool create_with_context(Window *window, PixelSize size, SDL_GLprofile profile, int minor_version) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, (int)profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor_version);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (window->handle) SDL_DestroyWindow(window->handle);
    window->handle = create_handle(size, SDL_WINDOW_OPENGL);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->context != NULL;
}

static bool create_window(Window *window, PixelSize size, bool opengl) {
    if (opengl)
        return create_with_context(window, size, SDL_GL_CONTEXT_PROFILE_CORE, 3) ||
               create_with_context(window, size, SDL_GL_CONTEXT_PROFILE_ES, 0);
    window->handle = create_handle(size, 0);
    return window->handle && window_pixels(window).pixels;
}

Window *window_open(PixelSize size, bool opengl, Error *error) {
    Window *window = memory_zeroed(1, sizeof *window);
    if (!create_window(window, size, opengl)) {
        error_set(error,
                  opengl ? "cannot start OpenGL 3.3 or ES 3.0 (%s); try --renderer cpu"
                         : "cannot open a window: %s",
                  SDL_GetError());
        window_close(window);
        return NULL;
    }
    SDL_AddEventWatch(notice_damage, window);
    return window;
}

void window_close(Window *window) {
    if (!window) return;
    SDL_DelEventWatch(notice_damage, window);
    SDL_FreeSurface(window->staging);
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    array_free(&window->rects);
    free(window);
}

void window_take_place(Window *window, const Window *old) {
    Uint32 flags = SDL_GetWindowFlags(old->handle);
    int x = 0, y = 0, top = 0, left = 0;
    SDL_GetWindowPosition(old->handle, &x, &y);
    if (driver_is("x11")) SDL_GetWindowBordersSize(old->handle, &top, &left, NULL, NULL);
    SDL_SetWindowPosition(window->handle, x - left, y - top); /* X11 places a new window by its frame. */
    if (!(flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))) window_set_size(window, window_size(old));
    if (flags & SDL_WINDOW_MAXIMIZED) SDL_MaximizeWindow(window->handle);
}

void window_show(Window *window) {
    SDL_ShowWindow(window->handle);
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

void window_set_icon(Window *window, uint32_t *pixels, int side) {
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(pixels, side, side, 32, side * (int)sizeof *pixels,
                                                           SDL_PIXELFORMAT_ARGB8888);
    if (icon) SDL_SetWindowIcon(window->handle, icon);
    SDL_FreeSurface(icon);
}

void window_set_size(Window *window, PixelSize size) {
    SDL_SetWindowSize(window->handle, size.width, size.height);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

PixelSize window_size(const Window *window) {
    PixelSize size;
    SDL_GetWindowSize(window->handle, &size.width, &size.height);
    return size;
}

static PixelSize drawable_size(const Window *window) {
    PixelSize size;
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return size;
}

PixelSize window_pixel_size(const Window *window) {
    return window->surface_is_stretched ? window_size(window) : drawable_size(window);
}

double window_refresh_rate(const Window *window) {
    SDL_DisplayMode mode;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0
               ? mode.refresh_rate
               : 0;
}

bool window_take_damage(Window *window) {
    return SDL_AtomicSet(&window->damaged, 0) != 0;
}

static SDL_Surface *staging_surface(Window *window) {
    int width = window->surface->w, height = window->surface->h;
    if (!window->staging || window->staging->w != width || window->staging->h != height) {
        SDL_FreeSurface(window->staging);
        window->staging = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    }
    return window->staging;
}

PixelView window_pixels(Window *window) {
    SDL_Surface *surface = window->surface = SDL_GetWindowSurface(window->handle);
    window->surface_is_stretched = surface && surface->w != drawable_size(window).width;
    if (surface && surface->format->format != SDL_PIXELFORMAT_RGB888 &&
        surface->format->format != SDL_PIXELFORMAT_ARGB8888)
        surface = staging_surface(window);
    return surface ? (PixelView){surface->pixels, surface->w, surface->h, surface->pitch / 4}
                   : (PixelView){0};
}

void window_show_pixels(Window *window, const PixelBox *boxes, size_t count) {
    array_resize(&window->rects, count);
    for (size_t i = 0; i < count; i++) {
        SDL_Rect rect = {boxes[i].left, boxes[i].top, boxes[i].right - boxes[i].left,
                         boxes[i].bottom - boxes[i].top};
        window->rects.items[i] = rect;
        if (window->staging)
            SDL_BlitSurface(window->staging, &window->rects.items[i], window->surface, &rect);
    }
    if (count && SDL_UpdateWindowSurfaceRects(window->handle, window->rects.items, (int)count) == 0)
        redraw_if_resized(window);
}

ContextState window_take_context_state(Window *window) {
    (void)window;
    return CONTEXT_KEPT;
}

void window_make_current(Window *window) {
    SDL_GL_MakeCurrent(window->handle, window->context);
}

void *window_gl_function(const char *name) {
    return SDL_GL_GetProcAddress(name);
}

void window_set_vsync(bool vsync) {
    SDL_GL_SetSwapInterval(vsync);
}

void window_swap(Window *window) {
    SDL_GL_SwapWindow(window->handle);
    redraw_if_resized(window);
}
