/* Finding a bank's loaded actions, and reading their records. */
#include "morf_loaded_format.h"

#include "morf_math.h"

enum { WORD = 4, HEAD_SIZE = (MORF__SECTIONS + 1) * WORD };

unsigned morf__record_words(enum morf__section section)
{
    static const uint8_t words[MORF__SECTIONS] = {
        [MORF__ACTIONS] = MORF__ACTION_WORDS,  [MORF__NEEDS] = MORF__NEED_WORDS,
        [MORF__TRACKS] = MORF__TRACK_WORDS,    [MORF__ROWS] = MORF__ROW_WORDS,
        [MORF__KEYS] = MORF__KEY_WORDS,        [MORF__TIMINGS] = MORF__TIMING_WORDS,
        [MORF__PARABOLAS] = MORF__PIECE_WORDS, [MORF__VIAS] = MORF__VIA_WORDS,
        [MORF__MOVES] = MORF__MOVE_WORDS,      [MORF__LINES] = MORF__LINE_WORDS,
        [MORF__UNTILS] = MORF__UNTIL_WORDS,    [MORF__NAMES] = MORF__NAME_WORDS,
    };
    return words[section];
}

static uint32_t section_start(const uint8_t *chunk, unsigned section)
{
    return morf__read32(chunk + (size_t)section * WORD);
}

static uint32_t section_size(const uint8_t *chunk, unsigned section)
{
    return section_start(chunk, section + 1) - section_start(chunk, section);
}

uint32_t morf__loaded_word(const uint8_t *chunk, enum morf__section section, uint32_t record,
                           unsigned word)
{
    uint64_t index = morf__umul(record, morf__record_words(section)) + word;
    if (index >= section_size(chunk, (unsigned)section) / WORD)
        return 0;
    return morf__read32(chunk + section_start(chunk, (unsigned)section) + (size_t)index * WORD);
}

const char *morf__loaded_name(const uint8_t *chunk, uint32_t name, unsigned form)
{
    uint32_t offset = morf__loaded_word(chunk, MORF__NAMES, name, form);
    if (offset >= section_size(chunk, MORF__SPELLINGS))
        return "";
    return (const char *)chunk + section_start(chunk, MORF__SPELLINGS) + offset;
}

bool morf__same_name(const char *one, const char *other)
{
    for (; *one == *other; one++, other++) {
        if (!*one)
            return true;
    }
    return false;
}

/* The sections follow each other to the end of the chunk, where the last spelling ends. */
static bool has_sound_sections(const uint8_t *chunk, size_t size)
{
    if (size < HEAD_SIZE || section_start(chunk, MORF__SECTIONS) != size || chunk[size - 1])
        return false;
    for (unsigned section = 0; section < MORF__SECTIONS; section++) {
        if (section_start(chunk, section) > section_start(chunk, section + 1))
            return false;
    }
    return true;
}

static const morf_action *find_action(const uint8_t *chunk, const char *name, unsigned form)
{
    uint32_t offset = section_start(chunk, MORF__ACTIONS);
    for (uint32_t i = 0; i < UINT16_MAX; i++, offset += MORF__ACTION_WORDS * WORD) {
        if (!offset || morf__loaded_word(chunk, MORF__ACTIONS, i, MORF__ACTION_OFFSET) != offset)
            break;
        uint32_t own = morf__loaded_word(chunk, MORF__ACTIONS, i, MORF__ACTION_NAME);
        if (morf__same_name(morf__loaded_name(chunk, own, form), name))
            return (const morf_action *)(chunk + offset);
    }
    return NULL;
}

const morf_action *morf_bank_action(const morf_bank *bank, const char *name)
{
    morf_chunk chunk = {NULL, NULL, 0};
    if (!morf__bank_next_chunk(bank, MORF__OWNER_RUNTIME, MORF__TAG_ACTIONS, &chunk) ||
        !has_sound_sections(chunk.data, chunk.size))
        return NULL;
    const morf_action *action = find_action(chunk.data, name, MORF__NAME_WHOLE);
    return action ? action : find_action(chunk.data, name, MORF__NAME_INNER);
}

const uint8_t *morf__loaded_chunk(const morf_action *action, uint16_t *index)
{
    const uint8_t *record = (const uint8_t *)action;
    uint32_t offset = morf__read32(record);
    const uint8_t *chunk = record - offset;
    *index = (uint16_t)morf__divide(offset - section_start(chunk, MORF__ACTIONS),
                                    MORF__ACTION_WORDS * WORD);
    return chunk;
}
