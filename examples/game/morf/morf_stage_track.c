/* A loaded track: the rows of a long track, applied to an object that is known only at run time. */
#include "morf_curve.h"
#include "morf_stage_parts.h"

static int32_t length_in(const uint8_t *chunk, enum morf__section section, uint32_t record,
                         unsigned word)
{
    return morf__clamp((int32_t)morf__loaded_word(chunk, section, record, word), -MORF_FIXED(16383),
                       MORF_FIXED(16383));
}

static uint32_t timing_word(const morf__loaded_track *track, unsigned word)
{
    return morf__loaded_word(track->chunk, MORF__TIMINGS, track->row.timing, word);
}

/* The number that the row's key sets, or NULL. */
static int32_t *keyed(const morf__staging *staging, const morf__loaded_track *track, unsigned drive)
{
    uint32_t drives =
        morf__loaded_word(track->chunk, MORF__KEYS, track->row.target, MORF__KEY_DRIVES);
    return drives >> drive & 1 ? morf__driven(staging, track, drive) : NULL;
}

static int32_t key_value(const morf__loaded_track *track, unsigned drive)
{
    int32_t value =
        length_in(track->chunk, MORF__KEYS, track->row.target, MORF__KEY_VALUES + drive);
    return drive < MORF__DRIVE_ANGLE ? value
                                     : morf__clamp(value, -MORF_ANGLE(32767), MORF_ANGLE(32767));
}

static morf__parabola piece_at(const uint8_t *chunk, uint32_t index)
{
    uint32_t start = morf__loaded_word(chunk, MORF__PARABOLAS, index, MORF__PIECE_START);
    uint32_t slope = morf__loaded_word(chunk, MORF__PARABOLAS, index, MORF__PIECE_SLOPE);
    morf__parabola piece = {
        .end = (morf__progress)morf__loaded_word(chunk, MORF__PARABOLAS, index, MORF__PIECE_END),
        .halvings = (uint16_t)start,
        .start = (int16_t)(start >> 16),
        .slope = (int16_t)slope,
        .bend = (int16_t)(slope >> 16)};
    return piece;
}

/* A parabola lies between its ends and its handle, so these three bound its progress. */
static bool can_follow(const morf__parabola *piece)
{
    enum { FINER = 1 << (MORF__PARABOLA_SLOPE_BITS - MORF__PARABOLA_START_BITS), BOUND = 32000 };
    int32_t handle = piece->start + piece->slope / (2 * FINER);
    int32_t last = piece->start + (piece->slope + piece->bend) / FINER;
    return piece->halvings <= MORF__PROGRESS_BITS && morf__distance(piece->start, 0) < BOUND &&
           morf__distance(handle, 0) < BOUND && morf__distance(last, 0) < BOUND;
}

static morf__progress progress_of(const morf__loaded_track *track)
{
    uint32_t curve = timing_word(track, MORF__TIMING_CURVE);
    morf__progress linear = morf__linear(track->elapsed, track->length);
    for (uint32_t i = 0; curve && linear < MORF__DONE && i < MORF__LOADED_PIECES; i++) {
        morf__parabola piece = piece_at(track->chunk, curve - 1 + i);
        if (!piece.end)
            return morf__steps(track->elapsed, track->length, piece.halvings);
        if (linear < piece.end)
            return can_follow(&piece) ? morf__parabola_at(&piece, linear) : linear;
    }
    return linear;
}

static bool has_route(const morf__staging *staging, const morf__loaded_track *track)
{
    return timing_word(track, MORF__TIMING_VIA) && keyed(staging, track, MORF__DRIVE_X) &&
           keyed(staging, track, MORF__DRIVE_Y);
}

static void start_route(const morf__staging *staging, const morf__loaded_track *track)
{
    morf__performer *performer = &staging->performers[track->performer];
    uint32_t via = timing_word(track, MORF__TIMING_VIA) - 1;
    for (unsigned axis = MORF__DRIVE_X; axis <= MORF__DRIVE_Y; axis++) {
        morf__route_axis(
            axis == MORF__DRIVE_X ? performer->route.x : performer->route.y,
            *keyed(staging, track, axis), length_in(track->chunk, MORF__VIAS, via, 2 * axis),
            length_in(track->chunk, MORF__VIAS, via, 2 * axis + 1), key_value(track, axis));
    }
    morf__route_measure(&performer->route);
}

static void pose_morf(const morf__staging *staging, const morf__loaded_track *track)
{
    const morf__performer *performer = &staging->performers[track->performer];
    morf__progress progress = progress_of(track);
    for (unsigned drive = 0; drive < MORF__DRIVES; drive++) {
        int32_t *number = keyed(staging, track, drive);
        if (!number)
            continue;
        int32_t from = track->from[drive], to = key_value(track, drive);
        uint32_t turning = drive == MORF__DRIVE_ANGLE ? track->row.option : MORF__DIRECT;
        *number =
            drive < MORF__DRIVE_ANGLE
                ? morf__lerp(from, to, progress)
                : morf__swing(from, to, (enum morf__turning)morf__at_most(turning, MORF__DIRECT),
                              progress);
    }
    if (has_route(staging, track))
        morf__route_at(&performer->route, progress, keyed(staging, track, MORF__DRIVE_X),
                       keyed(staging, track, MORF__DRIVE_Y));
    staging->core->changed = true;
}

void morf__loaded_pose(const morf__staging *staging, morf__loaded_track *track, morf_ticks ticks)
{
    track->steps = track->hops = 0;
    track->elapsed = morf__at_most(track->elapsed + ticks, track->length);
    track->owes_pose = track->row.deed == MORF__DO_MORF && track->shares;
    if (track->row.deed == MORF__DO_MORF && !track->shares)
        pose_morf(staging, track);
    if (track->row.deed == MORF__DO_MOVE) {
        morf__loaded_move_pose(staging, track);
        track->unasked = morf__loaded_calls(track);
    }
}

/* A `set`, and either end of a `morf`. */
static void meet_key(const morf__staging *staging, morf__loaded_track *track)
{
    morf__performer *performer = &staging->performers[track->performer];
    for (unsigned drive = 0; drive < MORF__DRIVES; drive++) {
        int32_t *number = keyed(staging, track, drive);
        if (!number)
            continue;
        morf__motion_rest(&performer->motions[drive]);
        if (track->row.deed != MORF__DO_MORF) {
            track->from[drive] = key_value(track, drive);
            track->gave = (uint8_t)(track->gave | (unsigned)track->shares << drive);
            MORF__UPDATE(*staging->core, *number, track->from[drive]);
        } else if (!(track->gave >> drive & 1)) {
            track->from[drive] = *number;
        }
    }
}

/* A track that takes too many steps on one tick ends, so that no bank can hang the program. */
static morf__table_row next_row(morf__loaded_track *track)
{
    while (track->steps++ < MORF__LOADED_STEPS) {
        uint32_t index = track->place >> 1;
        uint32_t head = morf__loaded_word(track->chunk, MORF__ROWS, index, MORF__ROW_DEED);
        uint32_t timing = morf__loaded_word(track->chunk, MORF__ROWS, index, MORF__ROW_TIMING);
        morf__table_row row = {(uint8_t)head, (uint8_t)(head >> 8), (uint16_t)(head >> 16),
                               (uint16_t)timing};
        if (row.deed < MORF__DO_REPEAT)
            return morf__table_take(&track->place, row);
        row.option %= MORF__LOADED_COUNTERS;
        morf__table_loop(&track->place, &row, track->counters);
    }
    const morf__table_row end = MORF__END();
    return end;
}

static void begin_row(const morf__staging *staging, morf__loaded_track *track)
{
    unsigned deed = track->row.deed;
    track->elapsed = track->length = 0;
    if (deed == MORF__DO_WAIT || deed == MORF__DO_MORF)
        track->length = morf__at_most(timing_word(track, MORF__TIMING_TICKS), MORF__CEL_MAX_TICKS);
    if (deed == MORF__DO_SET || deed == MORF__DO_MORF || deed == MORF__DO_LAND)
        meet_key(staging, track);
    if (deed == MORF__DO_MORF && track->length && has_route(staging, track))
        start_route(staging, track);
    if (deed == MORF__DO_MORF && track->length && track->shares)
        pose_morf(staging, track);
    if (deed == MORF__DO_CLIP)
        morf__stage_clip(staging, track, track->row.target);
    if (deed == MORF__DO_MOVE)
        morf__loaded_move_start(staging, track);
}

static bool finish_row(const morf__staging *staging, morf__loaded_track *track)
{
    if (track->row.deed == MORF__DO_SIGNAL)
        return morf__stage_raise(staging, track, MORF_EVENT_SIGNAL, track->row.target);
    if (track->row.deed == MORF__DO_MOVE)
        return morf__loaded_move_go_on(staging, track);
    return track->row.deed != MORF__DO_END && track->elapsed == track->length;
}

void morf__loaded_go_on(const morf__staging *staging, morf__loaded_track *track)
{
    const morf__table_row end = MORF__END();
    if (track->owes_pose)
        pose_morf(staging, track);
    track->owes_pose = false;
    while (finish_row(staging, track)) {
        track->row = track->then ? end : next_row(track);
        begin_row(staging, track);
    }
}
