/* The window's events, for the host's loop. */
#include "host/screen.h"

#include "core/module.h"

#include <SDL.h>

static int poll_event(lua_State *host) {
    SDL_Event event;
    if (!SDL_PollEvent(&event)) return 0;
    lua_newtable(host);
    lua_pushstring(host, event.type == SDL_QUIT ? "quit" : "other");
    lua_setfield(host, -2, "type");
    return 1;
}

const Module events_module = {.host_natives = (const luaL_Reg[]){{"poll_event", poll_event}, {0}}};
