/* A game loop on the display clock. The display is simulated: it refreshes at 59.94 Hz, and now and
 * then a frame takes too long for it. Put your own counter and wait in place of the next three
 * functions, and the loop is a real one. */
#include <stdio.h>

#include "arcade.h"
#include "save.h"

enum { REFRESH = 16683, USUAL_WORK = 6000, SLOW_WORK = 41000 }; /* in microseconds */
enum { SECOND = MORF_TICKS_PER_SECOND, LAST_TICK = 8 * SECOND };

static arcade_layout arcade;
static uint32_t simulated_time;

static uint32_t microseconds(void)
{
    return simulated_time;
}

static void submit(int frame)
{
    simulated_time += frame % 50 == 49 ? SLOW_WORK : USUAL_WORK;
}

static void wait_until_shown(void)
{
    simulated_time += REFRESH - simulated_time % REFRESH;
}

static int pixels(morf_fixed coordinate)
{
    return coordinate / MORF_FIXED(1);
}

/* Answers `until call "wall"`. It is asked on every tick of the kick, however long a frame is, so
 * the robot cannot pass through the wall between two frames. */
static bool touches_wall(void *data, unsigned call)
{
    (void)data;
    morf_place toe = arcade_where(&arcade, ARCADE_OBJECT_TOE);
    return call == ARCADE_CALL_WALL &&
           arcade_contains(&arcade, ARCADE_OBJECT_WALL, pixels(toe.x), pixels(toe.y));
}

static void report(void *data, const morf_event *event)
{
    (void)data;
    double seconds = (double)event->tick / SECOND;
    if (event->kind == MORF_EVENT_SIGNAL && event->id == ARCADE_SIGNAL_THUD)
        printf("arcade: %.2f s: the kick meets the wall at x = %d\n", seconds,
               pixels(arcade_where(&arcade, ARCADE_OBJECT_TOE).x));
    if (event->kind == MORF_EVENT_SIGNAL && event->id == ARCADE_SIGNAL_STOPPED)
        printf("arcade: %.2f s: the car stops at x = %d\n", seconds,
               pixels(arcade_where(&arcade, ARCADE_OBJECT_CAR).x));
    if (event->kind == MORF_EVENT_ACTION_END && event->id == ARCADE_ACTION_THROW)
        printf("arcade: %.2f s: the ball is at rest\n", seconds);
}

/* Stands in for a player. */
static void press_buttons(morf_ticks now)
{
    static const struct {
        morf_ticks tick;
        unsigned action;
    } presses[] = {
        {0, ARCADE_ACTION_THROW},         {0, ARCADE_ACTION_GO},
        {0, ARCADE_ACTION_KICK},          {SECOND / 2, ARCADE_ACTION_BRAKE},
        {2 * SECOND, ARCADE_ACTION_GO},   {3 * SECOND, ARCADE_ACTION_BRAKE},
        {5 * SECOND, ARCADE_ACTION_KICK},
    };
    static size_t next;
    for (; next < sizeof presses / sizeof *presses && presses[next].tick <= now; next++)
        arcade_request(&arcade, presses[next].action);
    arcade_set_input(&arcade, ARCADE_INPUT_WALL, now < 4 * SECOND ? 100 : 20);
}

int main(void)
{
    static morf_prim prims[ARCADE_MAX_PRIMS];
    size_t count = 0;
    arcade_init(&arcade);
    arcade_listen(&arcade, report, NULL);
    arcade_answer(&arcade, touches_wall, NULL);
    arcade_play(&arcade, ARCADE_ACTION_NEON);

    morf_clock clock;
    morf_clock_start(&clock, (morf_counter){1000000, 1, UINT32_MAX}, microseconds());
    morf_ticks now = 0;
    for (int frame = 0; now < LAST_TICK; frame++) {
        uint32_t began = microseconds();
        press_buttons(now);
        morf_ticks ticks = morf_clock_frame(&clock, began);
        arcade_advance(&arcade, ticks);
        now += ticks;
        count = arcade_draw(&arcade, prims);
        submit(frame);
        wait_until_shown();
        morf_clock_shown(&clock, began, microseconds());
    }
    save_frame("arcade.png", prims, count, ARCADE_SCREEN_WIDTH, ARCADE_SCREEN_HEIGHT);
    printf("arcade: the frame for %.3f s was shown at %.3f s\n", (double)now / SECOND,
           microseconds() / 1e6);
    return 0;
}
