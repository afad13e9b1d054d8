/* A loaded `move`: the calls that generated code makes for one, read from its records. */
#include "morf_stage_parts.h"

static uint32_t move_word(const morf__loaded_track *track, unsigned word)
{
    return morf__loaded_word(track->chunk, MORF__MOVES, track->row.target, word);
}

static unsigned line_count(const morf__loaded_track *track)
{
    return morf__at_most(move_word(track, MORF__MOVE_LINES), MORF__DRIVES);
}

static unsigned until_count(const morf__loaded_track *track)
{
    return morf__at_most(move_word(track, MORF__MOVE_UNTILS), MORF__LOADED_UNTILS);
}

static uint32_t line_word(const morf__loaded_track *track, unsigned line, unsigned word)
{
    return morf__loaded_word(track->chunk, MORF__LINES,
                             move_word(track, MORF__MOVE_FIRST_LINE) + line, word);
}

static uint32_t until_word(const morf__loaded_track *track, unsigned until, unsigned word)
{
    return morf__loaded_word(track->chunk, MORF__UNTILS,
                             move_word(track, MORF__MOVE_FIRST_UNTIL) + until, word);
}

static morf__exact exact(uint32_t low, uint32_t high)
{
    return morf__saturate((int64_t)((uint64_t)high << 32 | low), MORF__EXACT(32767));
}

static morf__exact line_number(const morf__loaded_track *track, unsigned line, unsigned word)
{
    return exact(line_word(track, line, word), line_word(track, line, word + 1));
}

static morf__motion *motion_of(const morf__staging *staging, const morf__loaded_track *track,
                               uint32_t drive)
{
    return &staging->performers[track->performer].motions[morf__at_most(drive, MORF__DRIVES - 1)];
}

/* What an `until` on a position or a speed waits for. */
struct goal {
    uint32_t drive;
    morf__motion *motion;
    enum morf__quantity quantity;
    morf__exact value;
};

static bool read_goal(const morf__staging *staging, const morf__loaded_track *track, unsigned until,
                      struct goal *goal)
{
    uint32_t kind = until_word(track, until, MORF__UNTIL_KIND);
    goal->drive = until_word(track, until, MORF__UNTIL_DRIVE);
    goal->motion = motion_of(staging, track, goal->drive);
    goal->quantity = kind == MORF__UNTIL_SPEED ? MORF__SPEED : MORF__POSITION;
    goal->value = exact(until_word(track, until, MORF__UNTIL_VALUE),
                        until_word(track, until, MORF__UNTIL_VALUE + 1));
    return kind == MORF__UNTIL_POSITION || kind == MORF__UNTIL_SPEED;
}

static void pose_drive(const morf__staging *staging, const morf__loaded_track *track,
                       uint32_t drive)
{
    int32_t *number = morf__driven(staging, track, drive);
    morf__motion *motion = motion_of(staging, track, drive);
    if (number)
        *number = drive < MORF__DRIVE_ANGLE ? morf__motion_length(motion, track->elapsed)
                                            : morf__motion_angle(motion, track->elapsed);
}

void morf__loaded_move_pose(const morf__staging *staging, morf__loaded_track *track)
{
    for (unsigned line = 0; line < line_count(track); line++)
        pose_drive(staging, track, line_word(track, line, MORF__LINE_DRIVE));
    staging->core->changed = true;
}

static void begin_stretch(const morf__staging *staging, morf__loaded_track *track)
{
    morf__stretch_begin(&track->stretch);
    for (unsigned i = 0; i < until_count(track); i++) {
        struct goal goal;
        morf_ticks tick = MORF_NEVER;
        if (read_goal(staging, track, i, &goal))
            tick = morf__motion_reach(goal.motion, goal.quantity, goal.value, &track->sides[i]);
        else if (until_word(track, i, MORF__UNTIL_KIND) == MORF__UNTIL_TIME)
            tick = until_word(track, i, MORF__UNTIL_VALUE) - track->stretch.before;
        morf__stretch_until(&track->stretch, (uint8_t)(i + 1), tick ? tick : 1);
    }
    track->length = track->stretch.length;
    morf__loaded_move_pose(staging, track);
}

static void start_line(const morf__staging *staging, morf__loaded_track *track, unsigned line)
{
    uint32_t drive = line_word(track, line, MORF__LINE_DRIVE);
    uint32_t parts = line_word(track, line, MORF__LINE_PARTS);
    const int32_t *number = morf__driven(staging, track, drive);
    morf__motion *motion = motion_of(staging, track, drive);
    if (!number)
        return;
    track->gave = (uint8_t)(track->gave & ~(1U << drive));
    if (drive < MORF__DRIVE_ANGLE)
        morf__motion_start_length(motion, *number);
    else
        morf__motion_start_angle(motion, *number);
    if (parts & MORF__HAS_AT)
        morf__motion_at(motion, line_number(track, line, MORF__LINE_AT));
    if (parts & MORF__HAS_VEL)
        morf__motion_vel(motion, line_number(track, line, MORF__LINE_SPEED));
    else if (parts & MORF__HAS_BOUNCE)
        morf__motion_bounce(motion, line_number(track, line, MORF__LINE_SPEED));
    if (parts & MORF__HAS_ACC)
        morf__motion_acc(motion, line_number(track, line, MORF__LINE_ACC));
}

void morf__loaded_move_start(const morf__staging *staging, morf__loaded_track *track)
{
    for (unsigned line = 0; line < line_count(track); line++)
        start_line(staging, track, line);
    for (unsigned i = 0; i < until_count(track); i++) {
        struct goal goal;
        if (read_goal(staging, track, i, &goal))
            track->sides[i] = morf__motion_side(goal.motion, goal.quantity, goal.value,
                                                until_word(track, i, MORF__UNTIL_BOUNCES) != 0);
    }
    morf__stretch_reset(&track->stretch);
    begin_stretch(staging, track);
}

bool morf__loaded_move_go_on(const morf__staging *staging, morf__loaded_track *track)
{
    if (track->elapsed < track->stretch.length)
        return false;
    for (unsigned line = 0; line < line_count(track); line++)
        morf__motion_settle(motion_of(staging, track, line_word(track, line, MORF__LINE_DRIVE)));
    track->elapsed = 0;
    if (!track->stretch.winner) {
        begin_stretch(staging, track);
        return false;
    }
    unsigned until = track->stretch.winner - 1U;
    struct goal goal;
    if (read_goal(staging, track, until, &goal)) {
        morf__motion_land(goal.motion, goal.quantity, goal.value, track->sides[until]);
        pose_drive(staging, track, goal.drive);
    }
    track->then = (uint16_t)until_word(track, until, MORF__UNTIL_THEN);
    return true;
}

uint8_t morf__loaded_calls(const morf__loaded_track *track)
{
    unsigned calls = 0;
    for (unsigned i = 0; i < until_count(track); i++)
        calls |= (unsigned)(until_word(track, i, MORF__UNTIL_KIND) == MORF__UNTIL_CALL) << i;
    return (uint8_t)calls;
}

uint32_t morf__loaded_call(const morf__loaded_track *track, unsigned until)
{
    return until_word(track, until, MORF__UNTIL_VALUE);
}
