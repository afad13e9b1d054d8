/* A whole run as an animated GIF, at its true speed. */
#ifndef GEN_HOST_ANIMATION_H
#define GEN_HOST_ANIMATION_H

#include "base/buffer.h"
#include "host/run.h"

/* The bytes mean nothing if an error was reported. A long job shows progress on a terminal. */
struct buffer animation_render(struct session *session, const struct run *run);

#endif
