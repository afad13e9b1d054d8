/* Laying text out costs far more than hashing what it is made from. */
#include "morf_survey.h"
#include "morf_text_flow.h"

static uint32_t hash_string(uint32_t hash, const char *string)
{
    for (; string && *string != '\0'; string++)
        hash = morf__hash(hash, (uint8_t)*string);
    return hash;
}

/* A string that is stored as glyphs never changes, so its address says all. */
uint32_t morf__hash_text(uint32_t hash, const morf__text *text)
{
    const char *string = text->string;
    if (string && (uint8_t)*string < MORF__PLACED)
        hash = hash_string(hash, string);
    return morf__hash_words(hash_string(hash, text->number), text, sizeof *text);
}

static uint32_t hash_pen(const morf_pen *pen, morf_scale scale)
{
    const morf_area *clip = &pen->clip;
    uint32_t hash = morf__hash_words(1, &pen->look, sizeof pen->look);
    const uint32_t words[] = {(uint32_t)pen->origin.x,
                              (uint32_t)pen->origin.y,
                              morf__word_of_halves((uint16_t)clip->x0, (uint16_t)clip->y0),
                              morf__word_of_halves((uint16_t)clip->x1, (uint16_t)clip->y1),
                              (uint32_t)scale,
                              (uint32_t)(scale >> 32)};
    return morf__hash_words(hash, words, sizeof words);
}

bool morf__knows_text(morf_pen *pen, const morf__text *text, morf_scale scale)
{
    morf__survey *survey = (morf__survey *)pen->stream;
    const morf__pass *pass = &survey->pass;
    if ((pass->item->traits & MORF__MARKING) != MORF__MARK_TEXT)
        return false;
    morf__open_mark(survey, pass->mark);
    uint32_t hash =
        morf__hash_records(survey, morf__hash_text(hash_pen(pen, scale), text), pen->next);
    bool known = hash == pass->job->marks[pass->mark].hash;
    if (known)
        survey->open += pass->item->marks;
    else
        survey->found.hash = hash;
    return known;
}
