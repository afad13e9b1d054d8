/* What the generator decides before it writes any C: which numbers change and how they are stored,
 * which tracks share a machine, and how much room a layout needs. */
#ifndef GEN_PLAN_PLAN_H
#define GEN_PLAN_PLAN_H

#include "model/script.h"
#include "track/eases.h"

/* Fewer tracks than this are smaller and faster unrolled. */
enum { FAMILY_MIN = 8 };

/* One channel of one object. Unless it varies it is folded into the code, and takes no RAM. */
struct slot {
    double initial;
    struct range range; /* of all that it can ever hold */
    channel_id channel;
    uint8_t shift;    /* it is stored times 2^shift */
    uint8_t key_bits; /* of fraction in the 16-bit keys of a row */
    bool written;     /* by a track or a bind, even if always with the same value */
    bool varies;
    bool captured;  /* a morf may start from its present value, so errors could add up */
    bool aimed;     /* a `when` group sets it, from the start on */
    bool routed;    /* a `via` drives it */
    bool moves;     /* it has a morf__motion */
    bool in_family; /* it is one lane of a family's array */
    bool in_rows;   /* in_family, and the runtime's row functions are precise enough */
    bool in_strip;  /* it is one entry of an array that a long strip indexes by vertex */
    size_t laid;    /* 1 + its entry in the layout's `laid`, if layout works it out; else 0 */
};

/* Objects that keep what changes in arrays, so that their tracks, binds and drawing are loops. */
struct family {
    LIST(size_t) members; /* one for each lane, in order of declaration */
    bool loose;           /* its members' tracks differ in form */
    bool crowded;         /* their tracks are crowds, so all their arrays are whole blocks */
    size_t first_twin, twin_index; /* as for an object; the former is that family's first member */
};

struct object_plan {
    /* Reach these through object_slot, with any channel below `slot_count`. Objects share the slots
     * of rare channels that they never set, which hold the default. */
    struct slot *usual, **rare;
    size_t slot_count;
    struct family *family; /* or NULL */
    size_t lane;
    /* Twins with the same slots keep them in one array. This is its first object, or NONE. */
    size_t first_twin, twin_index;
    double travel; /* the most that row functions move it, in pixels: see ROW_TRAVEL_MAX */
    const struct bind *number; /* that gives a text its string, or NULL */

    double scale_max;  /* the largest product of its ancestors' `magni` */
    bool unscaled;     /* that product is always 1 */
    bool under_pivot;  /* that turns, so its parent gives it a morf__space */
    bool under_window; /* so it may be clipped */
    bool has_children, is_light;
    bool carries_light; /* it or a descendant is one, and so matters even while hidden */
    size_t prims;       /* the most that it writes, without scissors */
};

/* What a step does to one channel. */
struct change {
    channel_id channel;
    size_t given; /* the step whose mode holds the value that the channel has before this one; NONE
                     if that is known only at run time */
};

struct step_plan {
    LIST(struct change) changes; /* less those that would change nothing */
    bool once;                   /* on both ends of a repeat that need not be a loop */
    size_t ease;                 /* in the plan's list, or NONE */
};

enum machine_kind {
    MACHINE_SINGLE,    /* one track, unrolled */
    MACHINE_LOCKSTEP,  /* tracks of one form that keep step, unrolled under one clock */
    MACHINE_STAGGERED, /* a few of one form with a clock each; the machine runs once for each */
    MACHINE_LONG,      /* one track, as a table */
    MACHINE_CROWD      /* many of any forms, as a table; blocks hold each one's present morf */
};

struct machine {
    enum machine_kind kind;
    LIST(const struct track *) tracks; /* one for each lane */
    const struct family *family;       /* NULL for a single track, and for a crowd of cues */
    struct step_plan *steps;           /* if it is unrolled */
    struct table *table;               /* if it is not; see table.h */
    LIST(channel_id) captured;         /* channels whose starting value it keeps */
    unsigned signed_sizes;             /* see sizes_with_both_signs */
    size_t ordinal; /* how many earlier machines of the action have the same first object */
    double length;  /* of its longest track; may be infinite */
    bool eventful;  /* the event loop stops at the end of each of its steps */
};

struct action_plan {
    size_t original; /* the first action with the same tracks; only that has machines */
    LIST(struct machine) machines;
    morf_ticks length; /* of the machines that are not eventful */
    bool tick_by_tick;
};

/* Binds of one input with the same form, one for each member of a family. */
struct bind_team {
    const struct family *family;
    const struct bind **binds;
};

struct input_plan {
    size_t *forms; /* by bind; NONE for one that is in no team */
    LIST(struct bind_team) teams;
};

struct plan {
    struct arena *arena;
    const struct script *script;
    struct object_plan *objects;
    struct action_plan *actions;
    struct input_plan *inputs;
    LIST(struct family *) families;
    struct ease_tables eases;
    LIST(struct keys *) keys;
    LIST(struct group_form *) group_forms; /* see groups.h */
    LIST(const struct cue_run *) cue_runs; /* see cue_runs.h */

    /* Textures as generated code numbers them: those that the script names, then fonts' pages. */
    LIST(size_t) textures;
    size_t *texture_number; /* by the script's index; NONE for one that only a sheet uses */
    size_t named_textures;

    size_t
        *chase_eases; /* by input: its place in `eases.knotted`, if its chase has a Bézier curve */

    /* The same plan with the places and sizes that layout gives in the slots, for all that draws.
     * It is this very one if the script has no layout. */
    struct plan *drawn;
    const struct laying *laying; /* see arrangement.h */
    size_t laid_count;

    size_t max_prims, queue_size;
    unsigned pris; /* as morf__pen_start takes it */
    bool has_lights, has_windows;
    bool fills_paths, strokes_paths; /* some shape cannot do without that code */
};

struct plan *plan_script(struct arena *arena, const struct script *script);

static inline struct slot *object_slot(const struct object_plan *object, channel_id channel)
{
    if (channel_is_rare(channel))
        return object->rare[channel - CHANNEL_FIRST_RARE];
    return &object->usual[channel < CHANNEL_X ? channel : channel - RARE_CHANNELS];
}

static inline struct slot *plan_slot(const struct plan *plan, size_t object, channel_id channel)
{
    return object_slot(&plan->objects[object], channel);
}

static inline struct range slot_range(const struct plan *plan, size_t object, channel_id channel)
{
    return plan_slot(plan, object, channel)->range;
}

static inline bool slot_is_always(const struct slot *slot, double value)
{
    return slot->range.low == value && slot->range.high == value;
}

/* A number in the script's units, as a slot stores it. */
static inline int32_t slot_stored(const struct slot *slot, double value)
{
    return stored_number(value, slot->shift);
}

/* Whether a pivot ever has a `stretch` or a `skew`. */
bool plan_stretches(const struct plan *plan, size_t object);

/* Whether an object is a pivot that ever turns or stretches. One that does not is drawn as an empty
 * is. */
bool plan_turns_children(const struct plan *plan, size_t object);

/* Whether an object is ever turned out of the screen's plane by its own angles. */
bool plan_tilts(const struct plan *plan, size_t object);

/* All that decides what code a text has, apart from its channels; 0 for NULL. */
size_t text_traits(const struct text *text);

/* The value that a step's mode gives to a channel, in one lane. */
double machine_value(const struct plan *plan, const struct machine *machine, size_t lane,
                     size_t step, channel_id channel);

/* Whether a step is either end of a repeat that needs a counter. */
bool machine_counts(const struct machine *machine, size_t step);

/* Whether a morf of a shared machine keeps a channel between its two ends, which are near enough
 * to subtract. */
bool machine_mixes(const struct plan *plan, const struct machine *machine, size_t step,
                   channel_id channel);

/* Whether a channel's values are near enough to subtract, in all the members. */
bool family_subtracts(const struct plan *plan, const struct family *family, channel_id channel);

/* Whether a channel is a size that a curve may not take past 0. */
static inline bool machine_stops_at_zero(const struct machine *machine, channel_id channel)
{
    return (channel == CHANNEL_WIDTH || channel == CHANNEL_HEIGHT) &&
           !(machine->signed_sizes >> (channel - CHANNEL_WIDTH) & 1);
}

/* Whether a morf's curve stays within 0 to 1. */
bool step_stays_between(const struct step *step);

/* Whether a morf can leave a change to the runtime's row functions. */
bool machine_mixes_rows(const struct plan *plan, const struct machine *machine, size_t step,
                        const struct change *change);

static inline bool channel_is_color(channel_id channel)
{
    return channel_kind(channel) >= CHANNEL_RED;
}

/* A family stores and morphs a colour's four channels as one. These give the first channel of what
 * is so joined, and how many it has. */
static inline channel_id unit_start(channel_id channel)
{
    return channel_is_color(channel) ? channel_of_vertex(CHANNEL_RED, channel_vertex(channel))
                                     : channel;
}

static inline channel_id unit_size(channel_id channel)
{
    return channel_is_color(channel) ? 4 : 1;
}

#endif
