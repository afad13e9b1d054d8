#include "morf_flipbook.h"

#include "morf_bank_format.h"
#include "morf_pen.h"

/* `time_and_state` holds the ticks that the cel has left, or one of these. */
#define STOPPED 0U
#define VANISHED MORF_NEVER

/* Exactly one of these two gives a flipbook's rows. */
static const morf__flipbook_table *table_of(const morf_flipbook *book)
{
    return (const morf__flipbook_table *)(const void *)book;
}

static const uint8_t *record_of(const morf_flipbook *book)
{
    return (const uint8_t *)book;
}

static bool is_in_bank(const morf_flipbook *book)
{
    return book->storage == MORF__FLIPBOOK_IN_BANK;
}

static unsigned count_clips(const morf_flipbook *book)
{
    return is_in_bank(book) ? morf__read16(record_of(book) + MORF__BOOK_CLIPS)
                            : table_of(book)->clip_count;
}

static void read_clip(const morf_flipbook *book, unsigned index, morf__clip_row *clip)
{
    if (is_in_bank(book))
        morf__read_clip(record_of(book), index, clip);
    else
        *clip = table_of(book)->clips[index];
}

/* The player has no room for its clip's number, so it is found from the cel's. */
static unsigned find_clip(const morf__player *player, morf__clip_row *clip)
{
    unsigned low = 0, high = count_clips(player->book);
    for (;;) {
        unsigned middle = (low + high) / 2;
        read_clip(player->book, middle, clip);
        if (middle == low)
            return low;
        if (clip->first <= player->cel)
            low = middle;
        else
            high = middle;
    }
}

static void start_cel(morf__player *player, unsigned cel)
{
    const morf_flipbook *book = player->book;
    player->cel = (uint16_t)cel;
    player->time_and_state =
        is_in_bank(book) ? morf__read32(morf__cel_record(record_of(book), cel) + MORF__CEL_TICKS)
                         : table_of(book)->cels[cel].ticks;
}

void morf__player_start(morf__player *player, const morf_flipbook *book)
{
    player->book = book;
    player->time_and_state = STOPPED;
    player->cel = player->loops = 0;
    if (book)
        start_cel(player, 0);
}

bool morf__player_force(morf__player *player, unsigned clip)
{
    if (!player->book || clip >= count_clips(player->book))
        return false;
    morf__clip_row row;
    read_clip(player->book, clip, &row);
    player->loops = 0;
    start_cel(player, row.first);
    return true;
}

bool morf__player_request(morf__player *player, unsigned clip)
{
    if (player->time_and_state == VANISHED)
        return false;
    if (player->time_and_state != STOPPED) {
        morf__clip_row row;
        find_clip(player, &row);
        if (row.locked)
            return false;
    }
    return morf__player_force(player, clip);
}

unsigned morf__player_clip(const morf__player *player)
{
    morf__clip_row row;
    return player->book ? find_clip(player, &row) : 0;
}

unsigned morf__player_cel(const morf__player *player)
{
    if (!player->book)
        return 0;
    morf__clip_row row;
    find_clip(player, &row);
    return (unsigned)(player->cel - row.first);
}

morf_ticks morf__player_due(const morf__player *player)
{
    return player->time_and_state == STOPPED ? MORF_NEVER : player->time_and_state;
}

static enum morf__played leave_cel(morf__player *player)
{
    morf__clip_row clip;
    find_clip(player, &clip);
    if (player->cel + 1 < clip.first + clip.count) {
        start_cel(player, player->cel + 1U);
        return MORF__NEW_CEL;
    }
    if (clip.ending == MORF__ENDING_LOOP && (!clip.loops || ++player->loops < clip.loops)) {
        start_cel(player, (unsigned)clip.first + clip.loop_from);
        return MORF__NEW_CEL;
    }
    if (clip.ending == MORF__ENDING_STOP)
        player->time_and_state = STOPPED;
    else if (clip.ending == MORF__ENDING_VANISH)
        player->time_and_state = VANISHED;
    else
        morf__player_start(player, player->book);
    return MORF__CLIP_ENDED;
}

enum morf__played morf__player_run(morf__player *player, morf_ticks ticks)
{
    morf_ticks due = morf__player_due(player);
    if (due == MORF_NEVER)
        return MORF__SAME_CEL;
    if (ticks >= due)
        return leave_cel(player);
    player->time_and_state = due - ticks;
    return MORF__SAME_CEL;
}

/* Gives the texture, and its offset as the first corner. */
static void read_cel(const morf_flipbook *book, unsigned index, morf__shown_cel *cel)
{
    if (is_in_bank(book)) {
        const uint8_t *record = morf__cel_record(record_of(book), index);
        const uint8_t *bank = record_of(book) - morf__read32(record_of(book) + MORF__BOOK_OFFSET);
        morf__read_texture(bank, morf__read16(record + MORF__CEL_TEXTURE), &cel->texture);
        cel->x0 = (morf_fixed)morf__read32(record + MORF__CEL_X);
        cel->y0 = (morf_fixed)morf__read32(record + MORF__CEL_Y);
    } else {
        const morf__cel *row = &table_of(book)->cels[index];
        cel->texture = *row->texture;
        cel->x0 = row->x;
        cel->y0 = row->y;
    }
}

bool morf__player_show(const morf__player *player, unsigned flip, morf__shown_cel *cel)
{
    if (!player->book || player->time_and_state == VANISHED)
        return false;
    read_cel(player->book, player->cel, cel);
    morf_fixed width = (morf_fixed)cel->texture.width << MORF_FIXED_BITS;
    morf_fixed height = (morf_fixed)cel->texture.height << MORF_FIXED_BITS;
    if (flip & MORF_FLIP_X)
        cel->x0 = -(cel->x0 + width);
    if (flip & MORF_FLIP_Y)
        cel->y0 = -(cel->y0 + height);
    cel->x1 = cel->x0 + width;
    cel->y1 = cel->y0 + height;
    return true;
}
