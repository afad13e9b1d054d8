/* The program around a script's generated code, when a host command runs it. It takes the requests
 * of host/wire.h on standard input, and answers on standard output. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/driver/driver.h"
#include "host/driver/orders.h"
#include "morf_text.h"

struct driver {
    morf_watcher watcher;
    bool look_sent; /* of the object being visited */
    struct driven_layout subject;
    morf_prim *prims;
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

static void send_number(const void *layout, struct wire_request request)
{
    double number = NAN;
    if (request.order == WIRE_READ_INPUT)
        number = morf_probe.input(layout, request.target);
    else if (request.order == WIRE_READ_BUSY)
        number = ((const morf__core *)layout)->due != 0;
    else
        morf_probe.read(layout, request.target, (uint32_t)request.value, &number);
    if (!isnan(number))
        driver_send(WIRE_NUMBER, &number, sizeof number);
}

static void inspect(struct driver *driver, uint32_t in_code, uint32_t loaded)
{
    for (uint32_t action = 0; action < in_code + loaded; action++) {
        if (is_playing(&driver->subject, action, in_code))
            driver_send(WIRE_PLAYING, &action, sizeof action);
    }
    morf_probe.inspect(driver->subject.layout, &driver->watcher);
}

static void draw(struct driver *driver)
{
    size_t count = morf_probe.draw(driver->subject.layout, driver->prims);
    if (count > morf_probe.max_prims)
        driver_fail("the layout drew more than its MAX_PRIMS");
    driver_send(WIRE_PRIMS, driver->prims, count * sizeof *driver->prims);
    driver_send_links(driver->prims, count);
}

static void *receive_bytes(size_t size)
{
    void *bytes;
    if (posix_memalign(&bytes, MORF_BANK_ALIGNMENT, size + 1) != 0)
        driver_fail("out of memory");
    if (fread(bytes, 1, size, stdin) != size)
        exit(1);
    ((char *)bytes)[size] = 0;
    return bytes;
}

static void change(struct driver *driver, struct wire_request request)
{
    bool loads = request.order == WIRE_LOAD;
    if (loads && (request.target >= morf_probe.piece_count ||
                  request.size != morf_probe.pieces[request.target].size))
        driver_fail("the art does not fit the generated code");
    void *bytes = receive_bytes(request.size);
    double answer = obey_order(&driver->subject, request, bytes);
    if (request.order != WIRE_BANK)
        free(bytes);
    if (loads)
        driver_send(WIRE_ADDRESS, &morf_probe.pieces[request.target].bytes, sizeof(void *));
    if (request.order == WIRE_PERFORM || request.order == WIRE_TOUCH)
        driver_send(WIRE_NUMBER, &answer, sizeof answer);
}

static void obey(struct driver *driver, struct wire_request request)
{
    if (request.order < WIRE_FIRST_QUESTION)
        change(driver, request);
    else if (request.order == WIRE_INSPECT)
        inspect(driver, request.target, (uint32_t)request.value);
    else if (request.order == WIRE_DRAW)
        draw(driver);
    else
        send_number(driver->subject.layout, request);
}

int main(void)
{
    static struct driver driver = {.watcher = {send_object, send_corner},
                                   .subject.handler = send_event};
    /* Of exactly the promised sizes, so that AddressSanitizer holds the generator to them. */
    driver.subject.layout = calloc(1, morf_probe.layout_size);
    driver.prims = calloc(morf_probe.max_prims, sizeof *driver.prims);
    if (!driver.subject.layout || (!driver.prims && morf_probe.max_prims))
        driver_fail("out of memory");

    struct wire_request request;
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        obey(&driver, request);
        driver_send(WIRE_DONE, NULL, 0);
        fflush(stdout);
    }
    return 0;
}
