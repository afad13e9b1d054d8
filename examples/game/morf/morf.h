/* The whole runtime. Generated headers include this; only what a program calls is linked. */
#ifndef MORF_H
#define MORF_H

#include "morf_bank.h"
#include "morf_clock.h"
#include "morf_core.h"
#include "morf_damage.h"
#include "morf_gs.h"
#include "morf_input.h"
#include "morf_math.h"
#include "morf_move.h"
#include "morf_players.h"
#include "morf_query.h"
#include "morf_quick.h"
#include "morf_raster.h"
#include "morf_scene.h"
#include "morf_text.h"
#include "morf_track.h"

#endif
