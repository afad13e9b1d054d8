/* Finds the pointers in the records of shapes and masks, which the command cannot use as they are.
 */
#include "host/links.h"

#include <string.h>

#include "host/driver/driver.h"
#include "morf_path_data.h"

/* Where a byte of a part lies in the list. */
static size_t offset_in_part(size_t first_record, size_t byte)
{
    return (first_record + byte / MORF__DATA_SIZE) * sizeof(morf_prim) + MORF__DATA_OFFSET +
           byte % MORF__DATA_SIZE;
}

static void send_runtime_link(const morf_prim *prims, size_t offset)
{
    static const union link none;
    const char *pointer = (const char *)prims + offset;
    struct wire_link record = {(uint32_t)offset, 0};
    if (memcmp(pointer, &none, sizeof none) == 0)
        return;
    while (memcmp(pointer, &runtime_links[record.target], sizeof none) != 0)
        if (++record.target == LINK_COUNT)
            driver_fail("a shape points to code that the command does not know");
    driver_send(WIRE_LINK, &record, sizeof record);
}

static size_t path_words(const uint16_t *data)
{
    size_t verbs = data[0], points = verbs;
    const uint16_t *words = data + MORF__PATH_HEAD_WORDS;
    for (size_t i = 0; i < verbs; i++)
        if ((words[i / MORF__VERBS_PER_WORD] >> i % MORF__VERBS_PER_WORD * 2 & 3) ==
            MORF__VERB_CUBIC)
            points += 2;
    size_t verb_words = (verbs + MORF__VERBS_PER_WORD - 1) / MORF__VERBS_PER_WORD;
    points += verbs > MORF__SHORT_PATH_VERBS ? 2 * verb_words : 0;
    return MORF__PATH_HEAD_WORDS + verb_words + points * (data[1] == MORF__PATH_WIDE ? 4 : 2);
}

static void send_data_link(const uint16_t *data, size_t offset)
{
    struct wire_link record = {(uint32_t)offset, LINK_COUNT};
    if (data) {
        driver_send(WIRE_PATH, data, path_words(data) * sizeof *data);
        driver_send(WIRE_LINK, &record, sizeof record);
    }
}

static void send_path_links(const morf_prim *prims, size_t head)
{
    morf__path path;
    morf__get_data(&path, &prims[head + 1], sizeof path, MORF__DATA_SIZE);
    send_runtime_link(prims, offset_in_part(head + 1, offsetof(morf__path, trace)));
    if (path.trace == morf__trace_data) {
        send_data_link(path.as.data.from,
                       offset_in_part(head + 1, offsetof(morf__path, as.data.from)));
        send_data_link(path.as.data.to, offset_in_part(head + 1, offsetof(morf__path, as.data.to)));
    }
    if (prims[head].with.code == &morf__stroke_code)
        send_runtime_link(prims, offset_in_part(head + 1 + MORF__PATH_RECORDS, 0));
}

void driver_send_links(const morf_prim *prims, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const morf_prim *prim = &prims[i];
        if (prim->kind < MORF_PRIM_SHAPE || prim->kind == MORF_PRIM_DATA)
            continue;
        send_runtime_link(prims, i * sizeof *prim + offsetof(morf_prim, with.code));
        if (prim->with.code == &morf__fill_code || prim->with.code == &morf__stroke_code)
            send_path_links(prims, i);
        if (prim->kind == MORF_PRIM_SHAPE && morf__gradient_part(prim))
            send_runtime_link(prims,
                              offset_in_part((size_t)(morf__gradient_part(prim) - prims), 0));
    }
}
