#include "lottie/tracks.h"

struct period shown_period(const struct element *element, struct period above)
{
    struct varying *visible = element->aspects[ASPECT_VISIBLE];
    if (!varying_moves(visible))
        return above;
    struct key_ticks timeline = varying_timeline(visible);
    struct period shown = {above.to, above.from};
    for (const uint32_t *tick = timeline.ticks.at; *tick < above.to; tick++) {
        if (tick[1] > above.from && varying_at(visible, (struct moment){*tick, false})->at[0] > 0) {
            shown.from = *tick < shown.from ? *tick : shown.from;
            shown.to = tick[1];
        }
    }
    shown.from = shown.from > above.from ? shown.from : above.from;
    shown.to = shown.to < above.to ? shown.to : above.to;
    return shown.from < shown.to ? shown : (struct period){above.from, above.from};
}

/* The strides of one subject in each section. */
struct part {
    struct line_subject subject;
    struct strides *strides;
    size_t stride_count;
    struct map modes; /* their numbers, by line */
};

static struct part fit_part(struct importer *importer, const struct actor *actor,
                            const struct sections *sections, struct line_subject subject)
{
    struct varying *varying = actor->element->aspects[subject.aspect];
    struct fit_request request = {
        subject.axes == BOTH_AXES ? varying : varying_part(varying, subject.axes == ONLY_Y),
        subject.aspect, actor->element->zoom,
        subject.aspect == ASPECT_VISIBLE ? (struct period){0, importer->duration} : actor->shown};
    struct part part = {subject,
                        .strides = NEW(importer->arena, struct strides, sections->list.count)};
    for (size_t i = 0; i < sections->list.count && !importer->failed; i++) {
        part.strides[i] = fit_strides(&request, sections->list.at[i].period);
        part.stride_count += part.strides[i].list.count;
        EACH (stride, part.strides[i].list)
            note_curves(importer->arena, &part.subject, &stride->pose);
    }
    return part;
}

static void spell_mode(struct importer *importer, struct actor *actor, struct part *part,
                       const struct numbers *pose, struct buffer *track)
{
    struct buffer line = {.arena = importer->arena};
    spell_line(&line, &part->subject, pose);
    importer_hold(importer, 8 * line.size + 256);
    size_t count = part->modes.count;
    size_t number = map_intern_name(importer->arena, &part->modes, buffer_text(&line), count);
    const char *name =
        part->subject.aspect == ASPECT_VISIBLE
            ? (pose->at[0] > 0 ? "shown" : "hidden")
            : arena_printf(importer->arena, "%s%zu", subject_word(&part->subject), number);
    if (number == count)
        *APPEND(importer->arena, actor->modes) =
            arena_printf(importer->arena, "mode %s  %s  endmode", name, buffer_text(&line));
    buffer_puts(track, name);
}

static void spell_options(struct buffer *track, const struct stride *morf, enum aspect aspect)
{
    buffer_puts(track, aspect == ASPECT_ANGLE ? " direct" : "");
    for (size_t i = 0; morf->has_via && i < COUNT_OF(morf->via); i++) {
        buffer_puts(track, i ? " " : " via ");
        spell_point(track, morf->via[i]);
    }
    if (easing_is_linear(morf->easing))
        return;
    const double numbers[] = {morf->easing.first.x, morf->easing.first.y, morf->easing.second.x,
                              morf->easing.second.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_puts(track, i ? ", " : " ease (");
        spell_number(track, numbers[i], 4);
    }
    buffer_puts(track, morf->is_fine ? ") fine" : ")");
}

static void write_track(struct importer *importer, struct actor *actor, struct part *part,
                        const struct strides *strides, struct section *section)
{
    struct buffer *track = &section->tracks;
    const char *gap = strides->list.count > 3 ? "\n    " : "  ";
    uint32_t ticks = 0;
    buffer_printf(track, "track \"%s\"", actor->name);
    EACH (stride, strides->list) {
        buffer_puts(track, gap);
        if (stride->kind == STRIDE_SET)
            buffer_puts(track, "set ");
        else
            buffer_printf(track, stride->kind == STRIDE_WAIT ? "wait %u" : "morf %u ",
                          (unsigned)stride->ticks);
        if (stride->kind != STRIDE_WAIT && !importer->failed)
            spell_mode(importer, actor, part, &stride->pose, track);
        if (stride->kind == STRIDE_MORF)
            spell_options(track, stride, part->subject.aspect);
        ticks += stride->ticks;
    }
    buffer_puts(track, *gap == '\n' ? "\ntrend\n" : "  trend\n");
    section->is_filled |= ticks == section->period.to - section->period.from;
}

static void write_part(struct importer *importer, struct actor *actor, struct part *part,
                       struct sections *sections)
{
    if (importer->failed || part->strides->list.count == 1)
        return;
    for (size_t i = 0; i < sections->list.count; i++)
        write_track(importer, actor, part, &part->strides[i], &sections->list.at[i]);
}

static bool has_axes(enum aspect aspect)
{
    return aspect == ASPECT_AT || aspect == ASPECT_STRETCH || aspect == ASPECT_SIZE;
}

static void animate_aspect(struct importer *importer, struct actor *actor, enum aspect aspect,
                           struct sections *sections)
{
    struct line_subject subject = {actor->element, aspect, .axes = BOTH_AXES};
    struct part both = fit_part(importer, actor, sections, subject);
    if (importer->failed)
        return;
    actor->subjects[aspect] = both.subject;
    actor->starts[aspect] = both.strides->list.at[0].pose;
    if (has_axes(aspect) && both.strides->is_approximate) {
        subject.axes = ONLY_X;
        struct part x = fit_part(importer, actor, sections, subject);
        subject.axes = ONLY_Y;
        struct part y = fit_part(importer, actor, sections, subject);
        if (!importer->failed && x.stride_count + y.stride_count < both.stride_count) {
            actor->starts[aspect] = CONSTANT(importer, x.strides->list.at[0].pose.at[0],
                                             y.strides->list.at[0].pose.at[0])
                                        ->value;
            write_part(importer, actor, &x, sections);
            write_part(importer, actor, &y, sections);
            return;
        }
    }
    write_part(importer, actor, &both, sections);
}

void animate(struct importer *importer, struct actor *actor, struct sections *sections)
{
    for (enum aspect aspect = 0; aspect < ASPECT_COUNT && !importer->failed; aspect++) {
        struct varying *varying = actor->element->aspects[aspect];
        actor->subjects[aspect] = (struct line_subject){actor->element, aspect, .axes = BOTH_AXES};
        if (varying_moves(varying)) {
            animate_aspect(importer, actor, aspect, sections);
        } else if (varying) {
            actor->starts[aspect] = varying->value;
            if (aspect == ASPECT_ANGLE)
                actor->starts[aspect] = CONSTANT(importer, fmod(varying->value.at[0], 360))->value;
            note_curves(importer->arena, &actor->subjects[aspect], &varying->value);
        }
    }
}
