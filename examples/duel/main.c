/* Referees a bout. The rival, his moves and his hit boxes come from a bank, which can be replaced
 * without compiling anything:  duel [BANK] */
#include <stdio.h>
#include <stdlib.h>

#include "boxes.h"
#include "duel.h"
#include "save.h"

enum { FRAME = MORF_TICKS_PER_SECOND / 60, LONGEST_BOUT = 60 * 60, BANK_MAX = 1 << 20 };
enum { FULL_LIFE = 100, BLOW = 35 };

/* Any rival's flipbook has the toad's clips, in the toad's order. */
typedef struct fighter {
    const char *name;
    unsigned sprite, feet, life_input, is_hit, falls, wins, victory_clip;
    int facing;
    box_set boxes;
    int life;
} fighter;

static duel_layout duel;
static const morf_action *lunge; /* NULL for a rival who has none */
static bool fighting;

static fighter fox = {
    .name = "the fox",
    .sprite = DUEL_OBJECT_FOX,
    .feet = DUEL_OBJECT_FOX_FEET,
    .life_input = DUEL_INPUT_FOX_LIFE,
    .is_hit = DUEL_ACTION_FOX_IS_HIT,
    .falls = DUEL_ACTION_FOX_FALLS,
    .wins = DUEL_ACTION_FOX_WINS,
    .victory_clip = DUEL_CLIP_VICTORY_of_FOX,
    .facing = 1,
    .boxes = {3,
              {{BODY, DUEL_CLIP_IDLE_of_FOX, 0, 5, -10, -46, 12, 0},
               {BODY, DUEL_CLIP_ATTACK_of_FOX, 0, 4, -4, -40, 24, 0},
               {STRIKE, DUEL_CLIP_ATTACK_of_FOX, 2, 2, 34, -24, 64, -16}}},
    .life = FULL_LIFE,
};
static fighter rival = {
    .name = "the rival",
    .sprite = DUEL_OBJECT_TOAD,
    .feet = DUEL_OBJECT_TOAD_STRIDE,
    .life_input = DUEL_INPUT_TOAD_LIFE,
    .is_hit = DUEL_ACTION_TOAD_IS_HIT,
    .falls = DUEL_ACTION_TOAD_FALLS,
    .wins = DUEL_ACTION_TOAD_WINS,
    .victory_clip = DUEL_CLIP_VICTORY_of_TOAD,
    .facing = -1,
    .life = FULL_LIFE,
};

static void refuse(const char *path, const char *reason)
{
    fprintf(stderr, "duel: %s: %s\n", path, reason);
    exit(1);
}

static void load_rival(const char *path)
{
    /* The bank is used where it lies, so its bytes stay for as long as the rival does. */
    static uint8_t bytes[BANK_MAX] __attribute__((aligned(MORF_BANK_ALIGNMENT)));
    FILE *file = fopen(path, "rb");
    if (!file)
        refuse(path, "cannot open the bank");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    morf_bank bank;
    morf_bank_status status = morf_bank_open(&bank, bytes, size);
    if (status != MORF_BANK_OK)
        refuse(path, morf_bank_reason(status));
    box_reader reader = {morf_bank_flipbook_at(&bank, 0), &rival.boxes};
    if (!reader.book)
        refuse(path, "the bank has no flipbook");
    const morf_chunk_handler handler = {"HITS", read_boxes, &reader};
    if (!morf_bank_handle(&bank, &handler, 1) || rival.boxes.count == 0)
        refuse(path, "the bank's hit boxes are missing or wrong");
    duel_set_flipbook(&duel, rival.sprite, reader.book);
    lunge = morf_bank_action(&bank, "lunge");
}

/* Where a fighter's box of this kind is on screen; empty if the present cel has none. */
static morf_area find_box(const fighter *who, enum box_kind kind)
{
    morf_place feet = duel_where(&duel, who->feet);
    const box *found =
        box_for(&who->boxes, kind, duel_clip(&duel, who->sprite), duel_cel(&duel, who->sprite));
    return found ? box_on_screen(found, feet, who->facing) : (morf_area){0};
}

static void judge(const fighter *attacker, fighter *defender)
{
    /* A fighter who reels has no body box, so one strike lands once. */
    if (!areas_meet(find_box(attacker, STRIKE), find_box(defender, BODY)))
        return;

    defender->life = defender->life > BLOW ? defender->life - BLOW : 0;
    printf("duel: %s is hit, and has %d left\n", defender->name, defender->life);
    duel_set_input(&duel, defender->life_input, defender->life);
    duel_play(&duel, DUEL_ACTION_SHAKE);
    duel_play(&duel, defender->life ? defender->is_hit : defender->falls);
    if (!defender->life) {
        duel_play(&duel, attacker->wins);
        fighting = false;
    }
}

/* Stands in for two players, who press their buttons whether or not it is a good moment. The locks
 * in the script decide what comes of it. */
static void press_buttons(int frame)
{
    int round = frame / 100, beat = frame % 100;
    if (beat < 10 && duel_request_clip(&duel, rival.sprite, DUEL_CLIP_ATTACK_of_TOAD))
        duel_perform(&duel, lunge, MORF_NONE);
    if (beat == 18 && round % 2)
        duel_request(&duel, DUEL_ACTION_FOX_DODGES);
    if (beat > 40 && beat < 70)
        duel_request(&duel, DUEL_ACTION_FOX_ATTACKS);
}

static void on_event(void *data, const morf_event *event)
{
    bool *over = data;
    fighter *winner = fox.life ? &fox : &rival;
    if (event->kind == MORF_EVENT_SIGNAL && event->id == DUEL_SIGNAL_FIGHT)
        fighting = true;
    if (event->kind == MORF_EVENT_SIGNAL && event->name)
        printf("duel: the rival's move says \"%s\"\n", event->name);
    if (event->kind == MORF_EVENT_ACTION_END && event->id == winner->wins)
        duel_force_clip(&duel, winner->sprite, winner->victory_clip);
    if (event->kind == MORF_EVENT_CLIP_END && event->id == winner->sprite &&
        event->clip == winner->victory_clip) {
        printf("duel: %s wins\n", winner->name);
        *over = true;
    }
}

static void save(const char *path)
{
    static morf_prim prims[DUEL_MAX_PRIMS];
    save_frame(path, prims, duel_draw(&duel, prims), DUEL_SCREEN_WIDTH, DUEL_SCREEN_HEIGHT);
}

int main(int argc, char **argv)
{
    bool over = false;
    duel_init(&duel);
    duel_listen(&duel, on_event, &over);
    load_rival(argc > 1 ? argv[1] : "rival.bank");
    duel_play(&duel, DUEL_ACTION_WIND);
    duel_play(&duel, DUEL_ACTION_OPENING);
    duel_play(&duel, DUEL_ACTION_FOX_ENTERS);
    duel_play(&duel, DUEL_ACTION_TOAD_ENTERS);

    for (int frame = 0; frame < LONGEST_BOUT && !over; frame++) {
        duel_advance(&duel, FRAME);
        if (!fighting)
            continue;
        press_buttons(frame);
        judge(&fox, &rival);
        judge(&rival, &fox);
        if (!fighting)
            save("last-blow.png");
    }
    if (!over)
        puts("duel: a draw");
    save("duel.png");
    return 0;
}
