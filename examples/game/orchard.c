#include "orchard.h"

enum { SPEED = 2, WEST = 64, EAST = GAME_SCREEN_WIDTH - 64 }; /* in pixels, and pixels a tick */
enum { FIRST_PACE = 300, LAST_PACE = 90, QUICKENING = 5 };    /* in ticks between drops */
enum { PEAR_POINTS = 5, LONGEST_CHAIN = 5 };

static int clamp(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

static unsigned roll(orchard *self, unsigned sides)
{
    self->random = self->random * 1664525U + 1013904223U;
    return (self->random >> 16) % sides;
}

static void add_points(orchard *self, int points)
{
    self->score += points;
    if (self->score > self->best)
        self->best = self->score;
    game_set_input(&self->layout, GAME_INPUT_GAIN, points);
    game_set_input(&self->layout, GAME_INPUT_SCORE, self->score);
    game_play(&self->layout, GAME_ACTION_SCORE);
    game_request_clip(&self->layout, GAME_OBJECT_HEDGEHOG, GAME_CLIP_GLAD_of_HEDGEHOG);
}

static void lose_life(orchard *self)
{
    self->chain = 0;
    game_set_input(&self->layout, GAME_INPUT_LIVES, --self->lives);
    game_play(&self->layout, GAME_ACTION_HURT);
    game_force_clip(&self->layout, GAME_OBJECT_HEDGEHOG,
                    self->lives ? GAME_CLIP_HURT_of_HEDGEHOG : GAME_CLIP_BEATEN_of_HEDGEHOG);
    if (!self->lives)
        game_play(&self->layout, GAME_ACTION_OVER);
}

static bool is_curled_up(const orchard *self)
{
    return !self->lives ||
           game_clip(&self->layout, GAME_OBJECT_HEDGEHOG) == GAME_CLIP_HURT_of_HEDGEHOG;
}

/* Answers `until call "basketN"`. The names that a `for` makes have consecutive numbers. */
static bool is_in_basket(void *data, unsigned call)
{
    const orchard *self = data;
    morf_place fruit = game_where(&self->layout, GAME_OBJECT_FRUIT0 + call - GAME_CALL_BASKET0);
    return !is_curled_up(self) && game_contains(&self->layout, GAME_OBJECT_BASKET,
                                                fruit.x / MORF_FIXED(1), fruit.y / MORF_FIXED(1));
}

static void on_event(void *data, const morf_event *event)
{
    orchard *self = data;
    unsigned missed = event->id - (unsigned)GAME_SIGNAL_MISSED0;
    unsigned caught = event->id - (unsigned)GAME_ACTION_CAUGHT0;
    if (event->kind == MORF_EVENT_SIGNAL && missed < ORCHARD_TWIGS &&
        self->kinds[missed] != ORCHARD_BURR)
        self->chain = 0;
    if (event->kind != MORF_EVENT_ACTION_END || caught >= ORCHARD_TWIGS || is_curled_up(self))
        return;
    if (self->kinds[caught] == ORCHARD_BURR) {
        lose_life(self);
    } else {
        self->chain = clamp(self->chain + 1, 1, LONGEST_CHAIN);
        add_points(self, self->chain * (self->kinds[caught] == ORCHARD_PEAR ? PEAR_POINTS : 1));
    }
}

/* Drops come sooner as the game goes on, and more of them are burrs. */
static void drop(orchard *self)
{
    unsigned twig = roll(self, ORCHARD_TWIGS);
    if (game_playing(&self->layout, GAME_ACTION_DROP0 + twig))
        return;
    bool burr = (int)roll(self, 100) < clamp(self->drops * 3, 0, 30) + self->drops / 8;
    self->kinds[twig] = burr ? ORCHARD_BURR : roll(self, 8) ? ORCHARD_APPLE : ORCHARD_PEAR;
    game_set_input(&self->layout, GAME_INPUT_KIND0 + twig, (int32_t)self->kinds[twig]);
    game_play(&self->layout, GAME_ACTION_DROP0 + twig);
    self->until_drop = clamp(FIRST_PACE - self->drops++ * QUICKENING, LAST_PACE, FIRST_PACE);
}

static void run(orchard *self, int ticks, int direction)
{
    self->x = clamp(self->x + direction * SPEED * ticks, WEST, EAST);
    game_set_input(&self->layout, GAME_INPUT_X, self->x);
    if (direction)
        game_set_input(&self->layout, GAME_INPUT_FACING, direction);
    unsigned clip = direction ? GAME_CLIP_RUN_of_HEDGEHOG : GAME_CLIP_IDLE_of_HEDGEHOG;
    if (game_clip(&self->layout, GAME_OBJECT_HEDGEHOG) != clip)
        game_request_clip(&self->layout, GAME_OBJECT_HEDGEHOG, clip);
}

void orchard_open(orchard *self, uint32_t seed)
{
    *self = (orchard){.x = GAME_SCREEN_WIDTH / 2, .random = seed};
    game_init(&self->layout);
    game_listen(&self->layout, on_event, self);
    game_answer(&self->layout, is_in_basket, self);
    game_play(&self->layout, GAME_ACTION_TITLE);
}

void orchard_start(orchard *self)
{
    if (self->lives)
        return;
    self->lives = ORCHARD_LIVES;
    self->score = self->chain = self->drops = self->until_drop = 0;
    game_set_input(&self->layout, GAME_INPUT_LIVES, self->lives);
    game_set_input(&self->layout, GAME_INPUT_SCORE, 0);
    game_play(&self->layout, GAME_ACTION_BEGIN);
}

void orchard_advance(orchard *self, morf_ticks ticks, int direction)
{
    if (!is_curled_up(self))
        run(self, (int)ticks, direction);
    if (self->lives) {
        self->until_drop -= (int)ticks;
        if (self->until_drop <= 0)
            drop(self);
    }
    game_advance(&self->layout, ticks);
}
