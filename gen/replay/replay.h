/* A GS for the host: it reads GIF streams, and draws them with the runtime's rasterizer.
 *
 * It knows the part of the GS that morf uses, in both contexts, and refuses the rest by name.
 * Everything is drawn on one surface, wherever FRAME points. An image must be read in the format
 * in which it was uploaded. */
#ifndef GEN_REPLAY_REPLAY_H
#define GEN_REPLAY_REPLAY_H

#include "base/arena.h"
#include "morf_raster.h"

struct replay;

/* VRAM starts as zeros, and the scissor as the whole screen. The surface is copied. */
struct replay *replay_start(struct arena *arena, const morf_surface *surface);

/* Reads whole packets. Registers, VRAM and an unfinished upload last from one call to the next.
 * Returns NULL, or what is wrong, worded to follow the file's name: "is cut short: ...". */
const char *replay_send(struct replay *replay, const void *bytes, size_t size);

/* Draws a self-contained stream, and returns as replay_send does. */
const char *replay_stream(struct arena *arena, const morf_surface *surface, const void *bytes,
                          size_t size);

#endif
