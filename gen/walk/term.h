/* Terms: the values in a drawing plan.
 *
 * Code is planned once for a batch of like objects, so a known term has a number for each of them.
 * Sums of known terms are worked out when compiling. What is left comes out as one constant, as a
 * formula of the loop's index, or as a column of the batch's table. */
#ifndef GEN_WALK_TERM_H
#define GEN_WALK_TERM_H

#include "plan/plan.h"
#include "walk/factors.h"
#include "walk/progression.h"

struct batch;

/* What a known number stands for, which says how it is written. */
enum notation {
    NOTATION_NUMBER, /* with `shift` bits of fraction */
    NOTATION_SCALE,
    NOTATION_BITS,
    NOTATION_CHOICE, /* a value of `channel`, which switches */
    NOTATION_OBJECT,
    NOTATION_LAID,        /* an entry of the layout's `laid` */
    NOTATION_PLAYER,      /* of this object */
    NOTATION_SLOT_OFFSET, /* in the layout, of `channel` of this object and vertex */
    NOTATION_TEXT_OFFSET  /* in the layout, of this object's own text */
};

enum term_kind {
    TERM_KNOWN,
    TERM_NAME,      /* a parameter, a local, or a constant of the runtime */
    TERM_GLOBAL,    /* one of the generated file's own: `name` lacks the prefix */
    TERM_TEXTURES,  /* the array of them, wherever the art is kept */
    TERM_SLOT,      /* `channel` of `object`; an operand is its index in a family or a strip */
    TERM_TWIN_SLOT, /* the same in a twin of it, whose index is an operand before that */
    TERM_SLOT_AT,   /* a slot like that one, at the offset that the operand gives */
    TERM_TEXT,      /* the text that `object` keeps, or with an operand the one at that offset */
    TERM_TWIN_TEXT, /* that of its twin, whose index is the operand */
    TERM_MEMBER,    /* `name` of the operand */
    TERM_POINTED,   /* `name` of what the operand points at */
    TERM_ELEMENT,
    TERM_CALL,     /* of the function or macro `name` */
    TERM_OWN_CALL, /* of a function of the generated file, which `object` and `name` name */
    TERM_OPERATION,
    TERM_CAST,  /* to the type `name` */
    TERM_RECORD /* an initialiser, with an operand for each of `fields` */
};

enum operation {
    OPERATION_CHOOSE, /* a ? b : c */
    OPERATION_OR,
    OPERATION_AND,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_NEGATE,
    OPERATION_NOT,
    OPERATION_ADDRESS
};

/* What code needs around it. */
enum { USES_SELF = 1, USES_FRAMES = 2, USES_PEN = 4, USES_INDEX = 8, USES_ROW = 16 };

struct known {
    const int64_t *numbers;
    size_t count; /* 1 if it is the same for all of the batch */
    enum notation notation;
    bool whole; /* every number is a multiple of 2^shift */
    bool has_formula;
    struct progression formula;    /* of whole units, if `whole` */
    const struct factors *factors; /* or NULL; if there are any, they are the formula */
    struct batch *batch;
    size_t column; /* in the batch's table, once a statement has taken the term */
};

struct term {
    enum term_kind kind;
    unsigned uses;
    uint8_t shift;    /* bits of fraction, if it is a number */
    const char *name; /* for a known term, what to call its column */
    struct known known;
    enum operation operation;
    size_t object;
    channel_id channel;
    const char *const *fields;
    LIST(struct term *) operands;
};

/* A slot's offset is known by the object and the channel together. */
#define OFFSET_OF_SLOT(object, channel) ((int64_t)(object) << 32 | (channel))

/* Known terms. `numbers` has one for each of the batch, and is kept. */
struct term *term_number(struct batch *b, int64_t number, unsigned shift);
struct term *term_numbers(struct batch *b, const char *name, const int64_t *numbers,
                          unsigned shift);
struct term *term_noted(struct batch *b, const char *name, const int64_t *numbers,
                        enum notation notation, channel_id channel);

/* The same value, under another name if it becomes a column. */
struct term *term_called(struct batch *b, const char *name, struct term *term);

static inline bool term_is_known(const struct term *term)
{
    return term->kind == TERM_KNOWN;
}

/* Whether it is this number for all of the batch. */
static inline bool term_is(const struct term *term, int64_t number)
{
    return term_is_known(term) && term->known.count == 1 && term->known.numbers[0] == number;
}

static inline int64_t term_number_at(const struct term *term, size_t index)
{
    return term->known.numbers[term->known.count == 1 ? 0 : index];
}

/* Whether it is the same on every turn of the batch's loop, as long as it names no local. */
static inline bool term_is_steady(const struct term *term)
{
    return !(term->uses & (USES_INDEX | USES_ROW));
}

/* Works out a function of two known terms. */
typedef int64_t known_function(int64_t a, int64_t b);
struct term *term_worked_out(struct batch *b, known_function *function, const struct term *first,
                             const struct term *second, unsigned shift);

struct term *term_new(struct batch *b, enum term_kind kind, const char *name);
struct term *term_with(struct batch *b, struct term *term, struct term *operand);

struct term *term_name(struct batch *b, const char *name);
struct term *term_global(struct batch *b, const char *name);
struct term *term_self(struct batch *b);
struct term *term_frames(struct batch *b);
struct term *term_pen(struct batch *b);
struct term *term_textures(struct batch *b);

struct term *term_member(struct batch *b, struct term *whole, const char *name);
struct term *term_pointed(struct batch *b, struct term *pointer, const char *name);
struct term *term_element(struct batch *b, struct term *array, struct term *index);
struct term *term_address(struct batch *b, struct term *place);

/* Makes a value fit for a narrow or unsigned type, with a cast only if it needs one. */
struct term *term_as(struct batch *b, const char *type, struct term *value);

/* Both lists end with NULL. */
struct term *term_call(struct batch *b, const char *function, struct term *const *arguments);
struct term *term_record(struct batch *b, const char *const *fields, struct term *const *values);
#define TERMS(...) ((struct term *const[]){__VA_ARGS__, NULL})
#define CALL(b, function, ...) term_call(b, function, TERMS(__VA_ARGS__))

/* The initialiser that zeroes a struct or an array. */
static inline struct term *term_zeros(struct batch *b)
{
    return term_new(b, TERM_RECORD, NULL);
}

/* Says how many bits of fraction a new term has. */
static inline struct term *term_in(unsigned shift, struct term *term)
{
    term->shift = (uint8_t)shift;
    return term;
}

/* These leave out what is known to change nothing. Sums do not saturate. */
struct term *term_add(struct batch *b, struct term *first, struct term *second);
struct term *term_subtract(struct batch *b, struct term *first, struct term *second);
struct term *term_negate(struct batch *b, struct term *term);
struct term *term_not(struct batch *b, struct term *term);
struct term *term_and(struct batch *b, struct term *first, struct term *second);
struct term *term_or(struct batch *b, struct term *first, struct term *second);
struct term *term_choose(struct batch *b, struct term *condition, struct term *yes,
                         struct term *no);
struct term *term_compare(struct batch *b, enum operation how, struct term *first,
                          struct term *second);

#endif
