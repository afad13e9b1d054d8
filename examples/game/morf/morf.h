/* The runtime, as programs use it; only what a program calls is linked.
 *
 * A name that begins with morf__ or MORF__ is private, and may change in any release. */
#ifndef MORF_H
#define MORF_H

#include "morf_bank.h"
#include "morf_clock.h"
#include "morf_core.h"
#include "morf_damage.h"
#include "morf_gpu.h"
#include "morf_gs.h"
#include "morf_key.h"
#include "morf_math.h"
#include "morf_panel.h"
#include "morf_query.h"
#include "morf_raster.h"
#include "morf_text.h"
#include "morf_tilt.h"

#endif
