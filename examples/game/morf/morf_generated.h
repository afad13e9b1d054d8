/* Private: what generated code needs besides morf.h. */
#ifndef MORF_GENERATED_H
#define MORF_GENERATED_H

#include "morf_arrange.h"
#include "morf_bank_font.h"
#include "morf_direct.h"
#include "morf_draw_math.h"
#include "morf_groups.h"
#include "morf_handlers.h"
#include "morf_hires.h"
#include "morf_input.h"
#include "morf_lanes.h"
#include "morf_numbers.h"
#include "morf_paints.h"
#include "morf_players.h"
#include "morf_refresh.h"
#include "morf_route.h"
#include "morf_shape.h"
#include "morf_sight.h"
#include "morf_slices.h"
#include "morf_stage.h"
#include "morf_track.h"
#include "morf_until.h"

#endif
