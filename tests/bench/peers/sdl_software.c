/* The sprites of scenes/draw.lua in plain C on SDL's software renderer.
 * Arguments: kind (unused), count, frames, the image's path. */
#include <SDL.h>
#include <SDL_image.h>

#include "random.h"

typedef struct {
    float x, y, vx, vy;
} Mover;

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    int count = (int)strtol(argv[2], NULL, 10), frames = (int)strtol(argv[3], NULL, 10);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Renderer *renderer =
        SDL_CreateRenderer(SDL_CreateWindow("peer", 0, 0, 1280, 720, 0), -1, SDL_RENDERER_SOFTWARE);
    SDL_Texture *ball = IMG_LoadTexture(renderer, argv[4]);
    Mover *movers = ball ? calloc(count + 1, sizeof *movers) : NULL;
    if (!movers) return 1;
    for (int i = 0; i < count; i++)
        movers[i] =
            (Mover){random_unit() * 1248, random_unit() * 688, random_unit() * 8 - 4, random_unit() * 8 - 4};
    SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
    while (frames--) {
        SDL_PumpEvents();
        SDL_RenderClear(renderer);
        for (Mover *m = movers; m < movers + count; m++) {
            m->x += m->vx, m->y += m->vy;
            if (m->x < 0 || m->x > 1248) m->vx = -m->vx;
            if (m->y < 0 || m->y > 688) m->vy = -m->vy;
            SDL_RenderCopy(renderer, ball, NULL, &(SDL_Rect){m->x, m->y, 32, 32});
        }
        SDL_RenderPresent(renderer);
    }
    free(movers);
    return 0;
}
