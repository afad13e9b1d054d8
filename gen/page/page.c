/* Describes a layout in JSON, and puts that into templates/page. */
#include "page/page.h"

#include <b64/cencode.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "bank/actions.h"
#include "bank/bank.h"
#include "base/embedded.h"
#include "model/loaded.h"
#include "model/span.h"
#include "page/wasm.h"

static json_t *base64_of(struct arena *arena, const void *bytes, size_t size)
{
    char *text = arena_alloc(arena, 2 * size + 8, 1);
    base64_encodestate state;
    base64_init_encodestate(&state);
    size_t length = (size_t)base64_encode_block(bytes, (int)size, text, &state);
    length += (size_t)base64_encode_blockend(text + length, &state);
    return json_stringn(text, length);
}

static json_t *request_of(struct arena *arena, struct wire_request request, const void *bytes)
{
    json_t *array = json_pack("[iii]", (int)request.order, (int)request.target, request.value);
    if (request.size)
        json_array_append_new(array, base64_of(arena, bytes, request.size));
    return array;
}

static json_t *setup_of(struct arena *arena, const struct script *script)
{
    json_t *requests = json_array();
    for (uint32_t i = 0; i < script->art.pieces.count; i++) {
        struct wire_request load = {WIRE_LOAD, i, .size = (uint32_t)script->art.pieces.at[i].size};
        json_array_append_new(requests, request_of(arena, load, script->art.pieces.at[i].bytes));
    }
    struct buffer bank = bank_write(arena, &(struct art){0}, bank_actions(arena, script));
    struct wire_request open = {WIRE_BANK, .size = (uint32_t)bank.size};
    json_array_append_new(requests, request_of(arena, open, bank.bytes));
    return requests;
}

/* Cues such as `tap "OBJECT"` depend on the layout, so the run is made once here, and noted. */
static json_t *cues_of(struct session *session, const struct run *run)
{
    json_t *requests = json_array();
    session->keeps_orders = true;
    EACH (cue, run->test.cues) {
        bool is_open_end = !run->test.name && !run->has_ticks && cue->kind == CUE_WAIT;
        if (!is_open_end)
            session_cue(session, cue);
    }
    EACH (order, session->orders)
        json_array_append_new(requests,
                              request_of(session->diag->arena, order->request, order->bytes));
    return requests;
}

static json_t *actions_of(const struct script *script)
{
    json_t *actions = json_array();
    for (size_t i = 0; any_action(script, i); i++) {
        bool in_code = i < script->actions.count;
        json_array_append_new(actions,
                              json_pack("{ss s[iii]}", "name", any_action(script, i)->name,
                                        "request", in_code ? WIRE_PLAY : WIRE_PERFORM,
                                        (int)(in_code ? i : i - script->actions.count), MORF_NONE));
    }
    return actions;
}

static json_t *inputs_of(const struct script *script)
{
    json_t *inputs = json_array();
    for (size_t i = 0; i < script->inputs.count; i++) {
        struct input_span span = input_span(script, i);
        json_array_append_new(inputs, json_pack("{ss si si}", "name", script->inputs.at[i].name,
                                                "min", span.low, "max", span.high));
    }
    return inputs;
}

static json_t *strings_of(const char *const *names, size_t count)
{
    json_t *strings = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(strings, json_string(names[i]));
    return strings;
}

/* The script's file name, less its extension. One that is not UTF-8 gives no title. */
static json_t *title_of(const struct script *script)
{
    const char *name = script->source->name, *dot = strrchr(name, '.');
    json_t *title = json_stringn(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
    return title ? title : json_string("");
}

static void describe_codes(json_t *layout)
{
    json_object_set_new(layout, "orders",
                        json_pack("{si si si si si si}", "restart", WIRE_RESTART, "advance",
                                  WIRE_ADVANCE, "input", WIRE_INPUT, "resize", WIRE_RESIZE, "raise",
                                  WIRE_RAISE, "lower", WIRE_LOWER));
    json_object_set_new(
        layout, "touches",
        json_pack("{si si si}", "pointer", PROBE_POINTER, "wheel", PROBE_WHEEL, "key", PROBE_KEY));
    json_object_set_new(layout, "keys",
                        json_pack("{si si si si si si si si}", "next", MORF_KEY_NEXT, "previous",
                                  MORF_KEY_PREVIOUS, "left", MORF_KEY_LEFT, "right", MORF_KEY_RIGHT,
                                  "up", MORF_KEY_UP, "down", MORF_KEY_DOWN, "enter", MORF_KEY_ENTER,
                                  "back", MORF_KEY_BACK));
}

static json_t *describe(struct session *session, const struct run *run,
                        const struct input_file *module)
{
    const struct script *script = session->script;
    struct arena *arena = session->diag->arena;
    json_t *layout =
        json_pack("{so si si sb sb sb si}", "title", title_of(script), "width",
                  (int)script->screen_width, "height", (int)script->screen_height, "takesPointer",
                  script_takes_pointer(script), "takesKeys", script_takes_keys(script),
                  "pausesAtEnd", run->has_ticks, "actionsInCode", (int)script->actions.count);
    describe_codes(layout);
    json_object_set_new(layout, "actions", actions_of(script));
    json_object_set_new(layout, "inputs", inputs_of(script));
    json_object_set_new(layout, "signals", strings_of(script->signals.at, script->signals.count));
    json_object_set_new(layout, "calls", strings_of(script->calls.at, script->calls.count));
    json_object_set_new(layout, "cues", cues_of(session, run));
    json_object_set_new(layout, "setup", setup_of(arena, script));
    json_object_set_new(layout, "code", base64_of(arena, module->bytes, module->size));
    return layout;
}

/* Inside a <script>, a "<" could begin its end tag or a comment. JSON has it only in strings. */
static int add_json(const char *text, size_t size, void *page)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            buffer_puts(page, "\\u003c");
        else
            buffer_add(page, &text[i], 1);
    }
    return 0;
}

/* Adds the template up to a hole, and gives what follows that. */
static const char *add_up_to(struct buffer *page, const char *template, const char *hole)
{
    const char *place = strstr(template, hole);
    buffer_add(page, template, (size_t)(place - template));
    return place + strlen(hole);
}

struct buffer page_render(struct session *session, const struct run *run)
{
    struct buffer page = {.arena = session->diag->arena};
    struct input_file module;
    if (!wasm_build(session->diag, session->script, &module))
        return page;
    json_t *layout = describe(session, run, &module);
    const char *rest =
        add_up_to(&page, embedded_file("templates/page/page.html")->bytes, "$layout");
    json_dump_callback(layout, add_json, &page, JSON_COMPACT);
    json_decref(layout);
    rest = add_up_to(&page, rest, "$script");
    buffer_puts(&page, embedded_file("templates/page/page.js")->bytes);
    buffer_puts(&page, rest);
    return page;
}
