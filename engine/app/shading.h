/* Finds an OpenGL for games that have shaders: the window's if there is a window, else a hidden one. There is
 * one of these in a process, as there is one desktop. */
#pragma once

#include "app/display.h"
#include "assets/shader_file.h"

/* Call it before any game runs. With RENDERER_CPU no OpenGL is ever started. */
void shading_set_choice(RendererChoice choice);

/* Opens and closes the process's window, with the chosen renderer. */
Display *shading_open_display(const DisplayMode *mode, bool uncapped, Error *error);
void shading_close_display(void);

/* That window's display, or NULL. */
Display *shading_shown_display(void);

/* A ShaderCheck. It starts OpenGL if need be, which may replace the display's window. With none, every file
 * passes, and one line on stderr says that shaders are not drawn. */
bool shading_check(const ShaderFile *file, Error *error);

/* The display to capture a frame with where there is no window: NULL unless the frame needs OpenGL. */
Display *shading_display_for(const DrawFrame *frame);
