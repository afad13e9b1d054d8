/* Draws primitives with an SDL_Renderer. It needs SDL 2.0.18 or later.
 *
 *     morf_sdl *sdl = morf_sdl_create(renderer);
 *     ...
 *     SDL_RenderClear(renderer);
 *     morf_sdl_draw(sdl, prims, hud_draw(&hud, prims), 2.25f);
 *     SDL_RenderPresent(renderer);
 */
#ifndef MORF_SDL_H
#define MORF_SDL_H

#include "morf_prim.h"

MORF_BEGIN_DECLS

struct SDL_Renderer;
typedef struct morf_sdl morf_sdl;

/* NULL on failure, and SDL_GetError says why. One serves any number of layouts. */
morf_sdl *morf_sdl_create(struct SDL_Renderer *renderer);

/* Draws a list over the render target, `scale` times as large, from the corner of the viewport. The
 * renderer's own scale and clip apply, and are left as they were. After SDL has reported a lost
 * device, the textures are made again.
 *
 * False if anything was not drawn as `morf render` draws it, such as a blend that the renderer
 * lacks; SDL_GetError then says what. The rest of the list is still drawn. */
bool morf_sdl_draw(morf_sdl *sdl, const morf_prim *prims, size_t count, float scale);

/* Art is known by its address. Call this after loading another bank where one has been. */
void morf_sdl_forget(morf_sdl *sdl);

/* Call it before SDL_DestroyRenderer. NULL is ignored. */
void morf_sdl_destroy(morf_sdl *sdl);

MORF_END_DECLS

#endif
