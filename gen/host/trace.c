#include "host/trace.h"
#include "model/loaded.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

static void put_string(FILE *stream, const char *text)
{
    json_t *string = json_string(text);
    if (string)
        json_dumpf(string, stream, JSON_ENCODE_ANY);
    else
        fputs("null", stream);
    json_decref(string);
}

/* Five decimals tell any two values apart, and no more are written than are needed. */
static void put_fixed(FILE *stream, int64_t value, unsigned fraction_bits)
{
    int decimals = 5;
    long long unit = 100000;
    long long size = (llabs(value) * unit + (1LL << fraction_bits) / 2) >> fraction_bits;
    for (; decimals && size % 10 == 0; decimals--) {
        size /= 10;
        unit /= 10;
    }
    fprintf(stream, "%s%lld", value < 0 ? "-" : "", size / unit);
    if (decimals)
        fprintf(stream, ".%0*lld", decimals, size % unit);
}

static void put_point(FILE *stream, morf_point point)
{
    fputc('[', stream);
    put_fixed(stream, point.x, MORF_COORD_BITS);
    fputc(',', stream);
    put_fixed(stream, point.y, MORF_COORD_BITS);
    fputc(']', stream);
}

static void put_corners(FILE *stream, const struct object_view *view, const struct object *object)
{
    fputs(",\"points\":[", stream);
    for (size_t i = 0; i < view->corners.count; i++) {
        fputs(i ? "," : "", stream);
        put_point(stream, view->corners.at[i].at);
    }
    fputs("],\"colors\":[", stream);
    /* A shape has four corners for each paint. */
    size_t corners_of_a_color = object->is_shape            ? 4
                                : has_vertex_colors(object) ? 1
                                                            : view->corners.count;
    for (size_t i = 0; i < view->corners.count; i += corners_of_a_color) {
        morf_color color = view->corners.at[i].color;
        fprintf(stream, "%s[%d,%d,%d,%d]", i ? "," : "", color.r, color.g, color.b, color.a);
    }
    fputc(']', stream);
}

static void put_uv(FILE *stream, const struct wire_look *look)
{
    int64_t u[] = {look->u, (int64_t)look->u + look->u_size};
    int64_t v[] = {look->v, (int64_t)look->v + look->v_size};
    bool flip_x = look->flip & MORF_FLIP_X, flip_y = look->flip & MORF_FLIP_Y;
    int64_t edges[] = {u[flip_x], v[flip_y], u[!flip_x], v[!flip_y]};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        fputs(i ? "," : ",\"uv\":[", stream);
        put_fixed(stream, edges[i], MORF_FIXED_BITS);
    }
    fputc(']', stream);
}

static void put_blend(FILE *stream, const struct wire_look *look)
{
    static const char colors[4][4] = {[MORF_CS] = "Cs", [MORF_CD] = "Cd", [MORF_ZERO] = "0"};
    static const char factors[4][4] = {[MORF_AS] = "As", [MORF_AD] = "Ad", [MORF_FIX] = "FIX"};
    unsigned blend = look->blend, factor = blend >> 4 & 3;
    if (blend == MORF_BLEND_OFF) {
        fputs(",\"blend\":null", stream);
        return;
    }
    fprintf(stream, ",\"blend\":[\"%s\",\"%s\",\"%s\",\"%s\"]", colors[blend & 3],
            colors[blend >> 2 & 3], factors[factor], colors[blend >> 6]);
    if (factor == MORF_FIX)
        fprintf(stream, ",\"fix\":%d", look->fix);
}

static void put_object(FILE *stream, const struct session *session, size_t index,
                       const struct object_view *view)
{
    enum object_kind kind = session->script->objects.at[index].kind;
    if (!view->visible) {
        fputs("\"visible\":false", stream);
        return;
    }
    fputs("\"visible\":true,\"origin\":", stream);
    put_point(stream, view->origin);
    if (view->corners.count && kind != KIND_WINDOW) {
        const char *texture = session_texture(session, index);
        put_corners(stream, view, &session->script->objects.at[index]);
        fprintf(stream, ",\"pri\":%d,\"tex\":", view->look.priority);
        put_string(stream, texture);
        if (texture)
            put_uv(stream, &view->look);
        put_blend(stream, &view->look);
    }
    if (kind == KIND_TEXT) {
        fputs(",\"string\":", stream);
        put_string(stream, view->text ? view->text : "");
    }
}

static void put_events(FILE *stream, struct session *session, const bool *playing)
{
    const struct script *script = session->script;
    fputs(",\"playing\":[", stream);
    for (size_t i = 0, listed = 0; any_action(script, i); i++) {
        if (playing[i]) {
            fputs(listed++ ? "," : "", stream);
            put_string(stream, any_action(script, i)->name);
        }
    }
    fputs("],\"signals\":[", stream);
    EACH (fallen, session->signals) {
        fputs(fallen == session->signals.at ? "{\"name\":" : ",{\"name\":", stream);
        put_string(stream, script->signals.at[fallen->signal]);
        fprintf(stream, ",\"tick\":%" PRIu64 "}", fallen->tick);
    }
    fputc(']', stream);
    session->signals.count = 0;
}

static void put_line(FILE *stream, struct session *session)
{
    const struct script *script = session->script;
    struct view view = session_view(session);
    if (session->failed)
        return;
    fprintf(stream, "{\"tick\":%" PRIu64, session->tick);
    put_events(stream, session, view.playing);
    fputs(",\"objects\":{", stream);
    for (size_t i = 0; i < script->objects.count; i++) {
        fputs(i ? "," : "", stream);
        put_string(stream, script->objects.at[i].name);
        fputs(":{", stream);
        put_object(stream, session, i, &view.objects[i]);
        fputc('}', stream);
    }
    fputs("}}\n", stream);
}

void trace_run(struct session *session, const struct test *test, uint32_t step, FILE *stream)
{
    EACH (cue, test->cues) {
        if (cue->kind != CUE_WAIT) {
            session_cue(session, cue);
            continue;
        }
        put_line(stream, session);
        for (uint32_t left = (uint32_t)cue->value; left && !session->failed && !ferror(stream);) {
            uint32_t piece = left < step ? left : step;
            session_advance(session, piece);
            put_line(stream, session);
            left -= piece;
        }
    }
}
