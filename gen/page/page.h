/* A web page that runs a layout, with nothing outside its one file. */
#ifndef GEN_PAGE_PAGE_H
#define GEN_PAGE_PAGE_H

#include "base/buffer.h"
#include "host/run.h"

/* The page begins by playing the run. Its bytes mean nothing if an error was reported. */
struct buffer page_render(struct session *session, const struct run *run);

#endif
