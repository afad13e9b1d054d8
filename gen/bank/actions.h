/* A script's loaded actions, as the chunk that morf_loaded_format.h describes. */
#ifndef GEN_BANK_ACTIONS_H
#define GEN_BANK_ACTIONS_H

#include "base/buffer.h"
#include "model/script.h"

/* Empty if the script has none. */
struct buffer bank_actions(struct arena *arena, const struct script *script);

#endif
