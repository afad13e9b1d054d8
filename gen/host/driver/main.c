/* The program around a script's generated code, when a host command runs it. It takes the requests
 * of host/wire.h on standard input, and answers on standard output. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/driver/driver.h"
#include "host/probe.h"
#include "morf_loaded_format.h"
#include "morf_text.h"

struct driver {
    morf_watcher watcher;
    bool look_sent; /* of the object being visited */
    void *layout;
    morf_prim *prims;
    const morf_action **loaded;
    uint32_t loaded_count;
    bool raised[UINT16_MAX + 1];
};

_Noreturn void driver_fail(const char *why)
{
    fprintf(stderr, "morf: internal error: %s\n", why);
    exit(1);
}

void driver_send(enum wire_kind kind, const void *bytes, size_t size)
{
    struct wire_header header = {kind, (uint32_t)size};
    fwrite(&header, sizeof header, 1, stdout);
    if (size)
        fwrite(bytes, size, 1, stdout);
}

static void send_event(void *data, const morf_event *event)
{
    (void)data;
    driver_send(WIRE_EVENT, event, sizeof *event);
}

static bool is_raised(void *data, unsigned call)
{
    const struct driver *driver = data;
    return call <= UINT16_MAX && driver->raised[call];
}

static bool send_object(morf_watcher *watcher, unsigned object, bool shown, morf_point origin)
{
    struct wire_object record = {object, shown, origin};
    driver_send(WIRE_OBJECT, &record, sizeof record);
    ((struct driver *)watcher)->look_sent = false;
    return true;
}

/* The text as it reads: with its number, and with the characters that a setter has made codes. */
static void send_text(const morf__text *shown)
{
    static const char *const meanings[' '] = {[MORF__CODE_GLUE] = "\u00A0",
                                              [MORF__CODE_SOFT_HYPHEN] = "\u00AD",
                                              [MORF__CODE_BREAK] = "\u200B"};
    const char *string = shown->string ? shown->string : "";
    for (const struct probe_phrase *phrase = morf_probe.phrases; phrase->stored; phrase++)
        string = phrase->stored == shown->string ? phrase->text : string;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        driver_fail("out of memory");
    for (const uint8_t *byte = (const uint8_t *)string; *byte; byte++) {
        const char *meaning = *byte == MORF__CODE_NUMBER ? shown->number
                              : *byte < ' '              ? meanings[*byte]
                                                         : NULL;
        if (meaning)
            fputs(meaning, stream);
        else
            fputc(*byte, stream);
    }
    if (fclose(stream) != 0)
        driver_fail("out of memory");
    driver_send(WIRE_TEXT, text, size + 1);
    free(text);
}

static void send_look(const morf_pen *pen)
{
    const morf_look *look = &pen->look;
    struct wire_look record = {.texture = look->texture ? look->texture->id : -1,
                               .u = look->u,
                               .v = look->v,
                               .u_size = look->u_size,
                               .v_size = look->v_size,
                               .blend = look->blend,
                               .fix = look->fix,
                               .flip = look->flip,
                               .priority = pen->priority,
                               .figure = pen->figure};
    driver_send(WIRE_LOOK, &record, sizeof record);
    if (pen->shown_text)
        send_text(pen->shown_text);
}

static void send_corner(morf_watcher *watcher, const morf_pen *pen, morf_point at, morf_color color)
{
    struct driver *driver = (struct driver *)watcher;
    if (!driver->look_sent)
        send_look(pen);
    driver->look_sent = true;
    struct wire_corner record = {at, color};
    driver_send(WIRE_CORNER, &record, sizeof record);
}

static void load(size_t index, size_t size)
{
    if (index >= morf_probe.piece_count || size != morf_probe.pieces[index].size)
        driver_fail("the art does not fit the generated code");
    const struct probe_piece *piece = &morf_probe.pieces[index];
    if (fread(piece->bytes, 1, size, stdin) != size)
        exit(1);
    driver_send(WIRE_ADDRESS, &piece->bytes, sizeof piece->bytes);
}

static void load_bank(struct driver *driver, uint32_t count, size_t size)
{
    void *bytes = aligned_alloc(MORF_BANK_ALIGNMENT, size);
    driver->loaded = calloc(count, sizeof *driver->loaded);
    if (!bytes || !driver->loaded)
        driver_fail("out of memory");
    morf_bank bank;
    morf_chunk chunk = {0};
    if (fread(bytes, 1, size, stdin) != size ||
        morf_bank_open(&bank, bytes, size) != MORF_BANK_OK ||
        !morf__bank_next_chunk(&bank, MORF__OWNER_RUNTIME, MORF__TAG_ACTIONS, &chunk))
        driver_fail("the loaded actions did not arrive");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t name = morf__loaded_word(chunk.data, MORF__ACTIONS, i, MORF__ACTION_NAME);
        driver->loaded[i] =
            morf_bank_action(&bank, morf__loaded_name(chunk.data, name, MORF__NAME_WHOLE));
    }
    driver->loaded_count = count;
}

static void perform(const struct driver *driver, uint32_t action, int root)
{
    double started = action < driver->loaded_count && morf_probe.perform &&
                     morf_probe.perform(driver->layout, driver->loaded[action], root);
    driver_send(WIRE_NUMBER, &started, sizeof started);
}

static void restart(struct driver *driver)
{
    /* A program may give init any memory, so a field that it forgets must show. */
    memset(driver->layout, 0xA5, morf_probe.layout_size);
    memset(driver->raised, 0, sizeof driver->raised);
    morf_probe.init(driver->layout);
    morf_probe.listen(driver->layout, send_event, driver);
    morf_probe.answer(driver->layout, is_raised, driver);
}

static void set(void *layout, unsigned object, size_t text_size)
{
    struct probe_setting setting;
    char *text = calloc(text_size + 1, 1);
    if (!text)
        driver_fail("out of memory");
    if (fread(&setting, sizeof setting, 1, stdin) != 1 ||
        fread(text, 1, text_size, stdin) != text_size)
        exit(1);
    morf_probe.set(layout, object, &setting, text);
    free(text);
}

static void touch(void *layout)
{
    struct probe_touch call;
    if (fread(&call, sizeof call, 1, stdin) != 1)
        exit(1);
    if (!morf_probe.touch)
        return;
    double answer = morf_probe.touch(layout, &call);
    driver_send(WIRE_NUMBER, &answer, sizeof answer);
}

static void send_number(const void *layout, struct wire_request request)
{
    double number = NAN;
    if (request.order == WIRE_READ_INPUT)
        number = morf_probe.input(layout, request.target);
    else
        morf_probe.read(layout, request.target, (uint32_t)request.value, &number);
    if (!isnan(number))
        driver_send(WIRE_NUMBER, &number, sizeof number);
}

static void inspect(struct driver *driver, uint32_t action_count)
{
    for (uint32_t action = 0; action < action_count; action++) {
        if (morf_probe.playing(driver->layout, action))
            driver_send(WIRE_PLAYING, &action, sizeof action);
    }
    for (uint32_t i = 0; morf_probe.performing && i < driver->loaded_count; i++) {
        uint32_t action = action_count + i;
        if (morf_probe.performing(driver->layout, driver->loaded[i]))
            driver_send(WIRE_PLAYING, &action, sizeof action);
    }
    morf_probe.inspect(driver->layout, &driver->watcher);
}

static void draw(struct driver *driver)
{
    size_t count = morf_probe.draw(driver->layout, driver->prims);
    if (count > morf_probe.max_prims)
        driver_fail("the layout drew more than its MAX_PRIMS");
    driver_send(WIRE_PRIMS, driver->prims, count * sizeof *driver->prims);
    driver_send_links(driver->prims, count);
}

static void obey(struct driver *driver, struct wire_request request)
{
    void *layout = driver->layout;
    uint32_t target = request.target, amount = (uint32_t)request.value;
    switch ((enum wire_order)request.order) {
    case WIRE_LOAD:
        load(target, amount);
        break;
    case WIRE_RESTART:
        restart(driver);
        break;
    case WIRE_BANK:
        load_bank(driver, target, amount);
        break;
    case WIRE_PERFORM:
        perform(driver, target, request.value);
        break;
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
        driver->raised[target] = request.order == WIRE_RAISE;
        break;
    case WIRE_SET:
        set(layout, target, amount);
        break;
    case WIRE_TOUCH:
        touch(layout);
        break;
    case WIRE_READ_INPUT:
    case WIRE_READ_NUMBER:
        send_number(layout, request);
        break;
    case WIRE_INSPECT:
        inspect(driver, target);
        break;
    case WIRE_DRAW:
        draw(driver);
        break;
    }
}

int main(void)
{
    static struct driver driver = {.watcher = {send_object, send_corner}};
    /* Of exactly the promised sizes, so that AddressSanitizer holds the generator to them. */
    driver.layout = malloc(morf_probe.layout_size);
    driver.prims = calloc(morf_probe.max_prims, sizeof *driver.prims);
    if (!driver.layout || (!driver.prims && morf_probe.max_prims))
        driver_fail("out of memory");

    struct wire_request request;
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        obey(&driver, request);
        driver_send(WIRE_DONE, NULL, 0);
        fflush(stdout);
    }
    return 0;
}
