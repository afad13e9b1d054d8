#include "orders.h"

#include "morf_loaded_format.h"

static bool is_raised(void *data, unsigned call)
{
    const struct driven_layout *subject = data;
    return call <= UINT16_MAX && subject->raised[call];
}

static void restart(struct driven_layout *subject)
{
    /* A program may give init any memory, so a field that it forgets must show. */
    __builtin_memset(subject->layout, 0xA5, morf_probe.layout_size);
    __builtin_memset(subject->raised, 0, sizeof subject->raised);
    morf_probe.init(subject->layout);
    morf_probe.listen(subject->layout, subject->handler, subject);
    morf_probe.answer(subject->layout, is_raised, subject);
}

/* NULL if nothing could perform it. */
static const morf_action *loaded_action(const struct driven_layout *subject, uint32_t index)
{
    morf_chunk chunk = {0};
    if (!morf_probe.perform ||
        !morf__bank_next_chunk(&subject->bank, MORF__OWNER_RUNTIME, MORF__TAG_ACTIONS, &chunk))
        return NULL;
    uint32_t offset = morf__loaded_word(chunk.data, MORF__ACTIONS, index, MORF__ACTION_OFFSET);
    return (const morf_action *)((const uint8_t *)chunk.data + offset);
}

bool is_playing(const struct driven_layout *subject, uint32_t action, uint32_t in_code)
{
    if (action < in_code)
        return morf_probe.playing(subject->layout, action);
    const morf_action *loaded = loaded_action(subject, action - in_code);
    return loaded && morf_probe.performing(subject->layout, loaded);
}

int obey_order(struct driven_layout *subject, struct wire_request request, const void *bytes)
{
    void *layout = subject->layout;
    uint32_t target = request.target, amount = (uint32_t)request.value;
    switch ((enum wire_order)request.order) {
    case WIRE_LOAD:
        __builtin_memcpy(morf_probe.pieces[target].bytes, bytes, request.size);
        break;
    case WIRE_RESTART:
        restart(subject);
        break;
    case WIRE_BANK:
        morf_bank_open(&subject->bank, bytes, request.size);
        break;
    case WIRE_PERFORM:
        return morf_probe.perform &&
               morf_probe.perform(layout, loaded_action(subject, target), request.value);
    case WIRE_PLAY:
        morf_probe.play(layout, target);
        break;
    case WIRE_REQUEST:
        morf_probe.request(layout, target);
        break;
    case WIRE_STOP:
        morf_probe.stop(layout, target);
        break;
    case WIRE_SEEK:
        morf_probe.seek(layout, target, amount);
        break;
    case WIRE_ADVANCE:
        morf_probe.advance(layout, amount);
        break;
    case WIRE_INPUT:
        morf_probe.set_input(layout, target, request.value);
        break;
    case WIRE_RESIZE:
        morf_probe.resize(layout, (int32_t)target, request.value);
        break;
    case WIRE_CLIP:
    case WIRE_REQUEST_CLIP:
        morf_probe.clip(layout, target, amount, request.order == WIRE_CLIP);
        break;
    case WIRE_RAISE:
    case WIRE_LOWER:
        subject->raised[target] = request.order == WIRE_RAISE;
        break;
    case WIRE_SET:
        morf_probe.set(layout, target, bytes, (const char *)bytes + sizeof(struct probe_setting));
        break;
    case WIRE_TOUCH:
        return morf_probe.touch ? morf_probe.touch(layout, bytes) : MORF_NONE;
    case WIRE_READ_INPUT:
    case WIRE_READ_BUSY:
    case WIRE_READ_NUMBER:
    case WIRE_INSPECT:
    case WIRE_DRAW:
        break;
    }
    return 0;
}
