/* Private: how a bank stores loaded actions, for the code that writes and reads them.
 *
 * They are one chunk, made of sections of records, and every field of a record is a 32-bit word. A
 * record that the chunk lacks reads as zeros, and the player holds each number within the
 * language's limits as it reads it. So any bytes are safe to play. */
#ifndef MORF_LOADED_FORMAT_H
#define MORF_LOADED_FORMAT_H

#include "morf_bank_format.h"

MORF_BEGIN_DECLS

#define MORF__TAG_ACTIONS "ACTS"

/* The chunk begins with the offset of each of these, and then that of the end of the last. */
enum morf__section {
    MORF__ACTIONS,
    MORF__NEEDS,
    MORF__TRACKS,
    MORF__ROWS,
    MORF__KEYS,
    MORF__TIMINGS,
    MORF__PARABOLAS,
    MORF__VIAS,
    MORF__MOVES,
    MORF__LINES,
    MORF__UNTILS,
    MORF__NAMES,
    MORF__SPELLINGS, /* not records, but strings that each end with a zero byte */
    MORF__SECTIONS
};

/* What a loaded action can drive. */
enum {
    MORF__DRIVE_X,
    MORF__DRIVE_Y,
    MORF__DRIVE_DEPTH,
    MORF__DRIVE_ANGLE,
    MORF__DRIVE_XANGLE,
    MORF__DRIVE_YANGLE,
    MORF__DRIVES
};

/* Each enum gives a record's words, and then their number. A THEN, CURVE or VIA is an index plus 1,
 * or 0 for none. */
enum {
    MORF__ACTION_OFFSET, /* of this record in the chunk */
    MORF__ACTION_NAME,
    MORF__ACTION_THEN,
    MORF__ACTION_FIRST_TRACK,
    MORF__ACTION_TRACKS,
    MORF__ACTION_FIRST_NEED,
    MORF__ACTION_NEEDS,
    MORF__ACTION_WORDS
};

/* An object that is driven by an action, or by any action that can follow from it. */
enum { MORF__NEED_NAME, MORF__NEED_DRIVES, MORF__NEED_WORDS };

enum {
    MORF__TRACK_NAME,
    MORF__TRACK_FIRST_ROW,
    MORF__TRACK_SHARES, /* whether another track of the action sets one of its numbers */
    MORF__TRACK_WORDS
};

/* A morf__table_row: deed | option << 8 | target << 16, and the timing. */
enum { MORF__ROW_DEED, MORF__ROW_TIMING, MORF__ROW_WORDS };

enum { MORF__KEY_DRIVES, MORF__KEY_VALUES, MORF__KEY_WORDS = MORF__KEY_VALUES + MORF__DRIVES };

enum { MORF__TIMING_TICKS, MORF__TIMING_CURVE, MORF__TIMING_VIA, MORF__TIMING_WORDS };

/* A morf__parabola: end, halvings | start << 16, and slope | bend << 16. */
enum { MORF__PIECE_END, MORF__PIECE_START, MORF__PIECE_SLOPE, MORF__PIECE_WORDS };

/* The two handles' x, and then their y. */
enum { MORF__VIA_WORDS = 4 };

enum {
    MORF__MOVE_FIRST_LINE,
    MORF__MOVE_LINES,
    MORF__MOVE_FIRST_UNTIL,
    MORF__MOVE_UNTILS,
    MORF__MOVE_WORDS
};

/* A morf__exact takes two words, the low one first. */
enum {
    MORF__LINE_DRIVE,
    MORF__LINE_PARTS,
    MORF__LINE_AT,
    MORF__LINE_SPEED = MORF__LINE_AT + 2, /* or the factor of `bounce` */
    MORF__LINE_ACC = MORF__LINE_SPEED + 2,
    MORF__LINE_WORDS = MORF__LINE_ACC + 2
};
enum { MORF__HAS_AT = 1, MORF__HAS_VEL = 2, MORF__HAS_BOUNCE = 4, MORF__HAS_ACC = 8 };

enum {
    MORF__UNTIL_KIND,
    MORF__UNTIL_DRIVE,
    MORF__UNTIL_BOUNCES, /* whether the line of that drive has `bounce` */
    MORF__UNTIL_THEN,
    MORF__UNTIL_VALUE, /* a morf__exact, ticks, or the name of a call */
    MORF__UNTIL_WORDS = MORF__UNTIL_VALUE + 2
};
enum { MORF__UNTIL_POSITION, MORF__UNTIL_SPEED, MORF__UNTIL_TIME, MORF__UNTIL_CALL };

/* Offsets among the spellings: the name in the whole layout, and inside an instance. The second is
 * empty for what lies outside the instance that declares the action. */
enum { MORF__NAME_WHOLE, MORF__NAME_INNER, MORF__NAME_WORDS };

/* The limits of a loaded action, which bound a layout's size and the work of a tick. */
#define MORF__LOADED_TRACKS 6   /* on one object */
#define MORF__LOADED_COUNTERS 8 /* counted repeats inside each other */
#define MORF__LOADED_UNTILS 8   /* in a move */
#define MORF__LOADED_STEPS 256  /* of a track on one tick */
#define MORF__LOADED_HOPS 8     /* from one action to the next on one tick */
#define MORF__LOADED_PIECES 256 /* of a curve */

unsigned morf__record_words(enum morf__section section);

uint32_t morf__loaded_word(const uint8_t *chunk, enum morf__section section, uint32_t record,
                           unsigned word);

/* `form` is MORF__NAME_WHOLE or MORF__NAME_INNER. */
const char *morf__loaded_name(const uint8_t *chunk, uint32_t name, unsigned form);

bool morf__same_name(const char *one, const char *other);

/* The chunk that holds an action, and the action's index in it. */
const uint8_t *morf__loaded_chunk(const morf_action *action, uint16_t *index);

MORF_END_DECLS

#endif
