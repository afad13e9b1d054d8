/* Which frames of an exported sheet each tag plays.
 *
 * Aseprite lists a tag's range in the sprite's frames, whatever it has put in the sheet: Ignore
 * Empty leaves frames out, Split Tags lists each tag's anew, and so on. The frames' names usually
 * show what happened. Each `by_` function tries one account of them, and says whether it fits. */
#include <string.h>

#include "sheet/labels.h"

enum { MAX_PLACES = UINT16_MAX + 1 };

struct placer {
    struct sheet *sheet;
    struct frame_label *labels;
    size_t count;        /* of the frames in the file */
    size_t least, reach; /* the least number in a name, and the last place that a tag has */
    size_t *timeline;    /* for each of the sprite's frames, one of the sheet's or NONE */
    bool has_gaps;       /* the numbers show that frames were left out */
};

static bool covers(const struct tag *tag, size_t place)
{
    return place >= tag->from && place - tag->from < tag->count;
}

static bool may_be_of(const struct placer *placer, size_t frame, const struct tag *tag)
{
    size_t named = placer->labels[frame].tag;
    return named == NONE || strcmp(placer->sheet->tags.at[named].name, tag->name) == 0;
}

/* Whether the tag in a frame's name, if it has one, covers this place. */
static bool may_lie_at(const struct placer *placer, size_t frame, size_t place)
{
    if (placer->labels[frame].tag == NONE)
        return true;
    EACH (tag, placer->sheet->tags) {
        if (covers(tag, place) && may_be_of(placer, frame, tag))
            return true;
    }
    return false;
}

static void start_afresh(struct placer *placer)
{
    for (size_t i = 0; i < MAX_PLACES; i++)
        placer->timeline[i] = NONE;
    EACH (tag, placer->sheet->tags) {
        for (size_t i = 0; i < tag->count; i++)
            tag->frames[i] = NONE;
    }
    placer->has_gaps = false;
}

static bool may_count_from(const struct placer *placer, size_t base)
{
    for (size_t i = 0; i < placer->count; i++) {
        size_t place = placer->labels[i].number - base;
        if (place >= MAX_PLACES || !may_lie_at(placer, i, place))
            return false;
    }
    return true;
}

/* The number of the sprite's first frame, or NONE. If the names do not start at 0, either the
 * format counts from elsewhere, as {frame1} does, or the first frames were empty. */
static size_t first_number(struct placer *placer)
{
    size_t first = placer->least, span = placer->labels[placer->count - 1].number - first;
    bool may_be_shifted = may_count_from(placer, first);
    if (!may_count_from(placer, 0))
        return may_be_shifted ? first : first && may_count_from(placer, 1) ? 1 : NONE;
    if (!first || !may_be_shifted)
        return 0;
    if (first > 1 && placer->reach < first) /* or else no tag would have a frame */
        return first;
    if (placer->reach > span)
        return 0;
    bool is_likely_format = first == 1 && !placer->labels[0].is_usual;
    if (is_likely_format && placer->reach == span && span + 1 == placer->count)
        return first;
    size_t base = is_likely_format || placer->reach == span ? first : 0;
    sheet_warn(placer->sheet,
               "the frames' names start at %zu, so either \"Item Filename\" counts from there or "
               "\"Ignore Empty\" left out the frames before it; the tags are played as if the %s "
               "were so. Export with {frame} and without \"Ignore Empty\" to be sure",
               first, base ? "first" : "second");
    return base;
}

/* The names number the sprite's frames, as Aseprite's own do. */
static bool by_frame_numbers(struct placer *placer)
{
    const struct frame_label *labels = placer->labels;
    for (size_t i = 0; i < placer->count; i++) {
        if (labels[i].number == NONE || (i && labels[i].number <= labels[i - 1].number))
            return false;
    }
    size_t last = labels[placer->count - 1].number;
    /* Sparse numbers in names that differ otherwise too are likely to mean something else. */
    if (last - placer->least >= 2 * placer->count && !have_one_rest(labels, placer->count))
        return false;
    size_t base = first_number(placer);
    if (base == NONE)
        return false;
    for (size_t i = 0; i < placer->count; i++)
        placer->timeline[labels[i].number - base] = i;
    placer->has_gaps = last - base >= placer->count;
    return true;
}

static void place_in_order(struct placer *placer)
{
    for (size_t i = 0; i < placer->count && i < MAX_PLACES; i++)
        placer->timeline[i] = i;
}

/* A frame's number, if the numbers start again in each tag. One with none is alone in its tag. */
static size_t offset_of(const struct placer *placer, size_t frame)
{
    const struct frame_label *label = &placer->labels[frame];
    bool counts_from_1 = placer->least == 1 && !(label->is_usual && strstr(label->stem, " #"));
    return label->number == NONE ? 0 : label->number - counts_from_1;
}

static bool are_of_several_sprites(const struct placer *placer)
{
    return placer->labels[0].is_of_a_sprite && !have_one_rest(placer->labels, placer->count);
}

/* The frames are all there and in order, and any numbers are {tagframe}. */
static bool by_order(struct placer *placer)
{
    if (placer->reach >= placer->count || placer->count > MAX_PLACES ||
        (placer->least == NONE && are_of_several_sprites(placer)))
        return false;
    /* That counts from the start of the shortest tag around a frame, or else of the sprite. */
    struct innermost {
        size_t count;
        bool fits;
    } *inner = NEW(placer->sheet->diag->arena, struct innermost, placer->count);
    EACH (tag, placer->sheet->tags) {
        for (size_t i = 0, place = tag->from; i < tag->count; i++, place++) {
            if (!inner[place].count || tag->count < inner[place].count)
                inner[place] = (struct innermost){tag->count, false};
            inner[place].fits |= tag->count == inner[place].count && offset_of(placer, place) == i;
        }
    }
    for (size_t i = 0; i < placer->count; i++) {
        bool fits = inner[i].count ? inner[i].fits : offset_of(placer, i) == i;
        if ((placer->labels[i].number != NONE && !fits) || !may_lie_at(placer, i, i))
            return false;
    }
    place_in_order(placer);
    return true;
}

/* Split Tags, with nothing left out: the sheet is the frames of each tag in turn. */
static bool by_runs(struct placer *placer)
{
    if (placer->sheet->tagged_frames != placer->count)
        return false;
    size_t frame = 0;
    EACH (tag, placer->sheet->tags) {
        for (size_t i = 0; i < tag->count; i++, frame++) {
            bool is_counted = tag->count > 1 && placer->labels[frame].number != NONE;
            if (!may_be_of(placer, frame, tag) || (is_counted && offset_of(placer, frame) != i))
                return false;
            tag->frames[i] = frame;
        }
    }
    return true;
}

/* Each name gives a tag and a place in it, so the frames may be any of them, in any order. */
static bool by_tag_names(struct placer *placer)
{
    bool has_names = false;
    for (size_t i = 0; i < placer->count; i++) {
        size_t named = placer->labels[i].tag, place = offset_of(placer, i);
        if (named != NONE) {
            struct tag *tag = &placer->sheet->tags.at[named];
            if (place >= tag->count || tag->frames[place] != NONE ||
                (placer->labels[i].number == NONE && tag->count > 1))
                return false;
            tag->frames[place] = i;
            place += tag->from;
            has_names = true;
        }
        if (place >= MAX_PLACES)
            return false;
        placer->timeline[place] = i;
    }
    for (size_t i = 0; i < placer->count; i++) {
        size_t named = placer->labels[i].tag, offset = offset_of(placer, i);
        placer->has_gaps |=
            named != NONE && offset &&
            placer->timeline[placer->sheet->tags.at[named].from + offset - 1] == NONE;
    }
    return has_names && have_one_rest(placer->labels, placer->count);
}

/* Names that Aseprite did not number, as a person or another tool may give, show nothing. */
static bool show_a_fault(const struct placer *placer)
{
    struct map numbers = {0};
    for (size_t i = 0; i < placer->count; i++) {
        const size_t *number = &placer->labels[i].number;
        if (!may_lie_at(placer, i, i) ||
            (*number != NONE &&
             map_intern(placer->sheet->diag->arena, &numbers, number, sizeof *number, i) != i))
            return true;
    }
    return false;
}

static void place_frames(struct placer *placer)
{
    static bool (*const accounts[])(struct placer *) = {by_frame_numbers, by_order, by_runs,
                                                        by_tag_names};
    for (size_t i = 0; i < COUNT_OF(accounts); i++) {
        start_afresh(placer);
        if (accounts[i](placer))
            return;
    }
    start_afresh(placer);
    place_in_order(placer);
    if (are_of_several_sprites(placer))
        sheet_fail(placer->sheet, "it holds several sprites or layers, and Aseprite does not say "
                                  "which each tag is of; export one to a sheet");
    else if (placer->reach < placer->count && show_a_fault(placer))
        sheet_warn(placer->sheet,
                   "the frames' names do not fit the tags, which may then play the wrong frames; "
                   "export all frames of one sprite without \"Split Layers\", \"Split Tags\" or "
                   "\"Ignore Empty\", or leave \"Item Filename\" as it is");
}

/* Gives a tag the frames that lie at its places, and says how many it still lacks. */
static size_t gather(const struct placer *placer, struct tag *tag)
{
    size_t lacking = 0;
    for (size_t i = 0; i < tag->count; i++) {
        if (tag->frames[i] == NONE)
            tag->frames[i] = placer->timeline[tag->from + i];
        lacking += tag->frames[i] == NONE;
    }
    return lacking;
}

/* An empty frame's time is lost with it, so it takes that of the frame before, or else after. */
static void add_empty_frames(struct sheet *sheet, struct tag *tag)
{
    size_t first = 0;
    while (first < tag->count && tag->frames[first] == NONE)
        first++;
    uint32_t milliseconds =
        sheet->frames.at[first < tag->count ? tag->frames[first] : 0].milliseconds;
    for (size_t i = 0; i < tag->count; i++) {
        if (tag->frames[i] == NONE) {
            tag->frames[i] = sheet->frames.count;
            sheet_add_frame(sheet, arena_printf(sheet->diag->arena, "%s %zu, empty", sheet->name,
                                                tag->from + i))
                ->milliseconds = milliseconds;
        }
        milliseconds = sheet->frames.at[tag->frames[i]].milliseconds;
    }
}

static void refuse_short_tag(struct placer *placer, const struct tag *tag)
{
    size_t last = tag->from + tag->count - 1;
    while (last > 0 && placer->timeline[last] == NONE)
        last--;
    placer->sheet->subject = arena_printf(placer->sheet->diag->arena, ", tag \"%s\"", tag->name);
    sheet_fail(placer->sheet,
               "it reaches frame %zu, past the last, %zu; Aseprite writes such tags when empty "
               "frames are skipped or only some frames are chosen, so export all frames, without "
               "\"Ignore Empty\"",
               tag->from + tag->count - 1, last);
}

static void fill_tags(struct placer *placer)
{
    struct sheet *sheet = placer->sheet;
    bool *is_named = NEW(sheet->diag->arena, bool, sheet->tags.count), all_name_tags = true;
    for (size_t i = 0; i < placer->count; i++) {
        if (placer->labels[i].tag == NONE)
            all_name_tags = false;
        else
            is_named[placer->labels[i].tag] = true;
    }
    bool has_warned = false;
    EACH (tag, sheet->tags) {
        if (!gather(placer, tag))
            continue;
        if (all_name_tags && !is_named[tag - sheet->tags.at]) {
            tag->frames = NULL; /* other tags were exported, and this one was not */
        } else if (!placer->has_gaps) {
            refuse_short_tag(placer, tag);
        } else {
            if (!has_warned)
                sheet_warn(sheet,
                           "\"Ignore Empty\" or a range left out frames of \"%s\", and their times "
                           "with them; they show nothing for as long as the frame before, so "
                           "export all frames, without \"Ignore Empty\"",
                           tag->name);
            has_warned = true;
            add_empty_frames(sheet, tag);
        }
    }
}

/* Where the names have {tag}, one that has it empty is of a frame outside every tag. */
static void check_for_untagged_frames(const struct placer *placer)
{
    const struct frame_label *labels = placer->labels, *named = labels;
    while (named < labels + placer->count && named->tag == NONE)
        named++;
    if (named == labels + placer->count || placer->sheet->failed)
        return;
    EACH (tag, placer->sheet->tags) {
        for (size_t i = 0; tag->frames && i < tag->count; i++) {
            size_t frame = tag->frames[i];
            if (frame >= placer->count || labels[frame].tag != NONE ||
                strcmp(labels[frame].rest, named->rest) != 0)
                continue;
            sheet_warn(placer->sheet,
                       "the tag \"%s\" would play the frame \"%s\", whose name puts it in no tag; "
                       "Aseprite writes such tags when only some frames are chosen or empty ones "
                       "are skipped, so export all frames, without \"Ignore Empty\"",
                       tag->name, placer->sheet->frames.at[frame].name);
            return;
        }
    }
}

static double field_of(const struct sheet_frame *frame, const char *object, const char *key)
{
    return json_number_value(json_object_get(json_object_get(frame->fields, object), key));
}

/* Split Grid gives the cells of a frame its name, and their places in it as their offsets. */
static bool has_grid_cells(const struct sheet *sheet)
{
    for (size_t i = 1; i < sheet->frames.count; i++) {
        const struct sheet_frame *frame = &sheet->frames.at[i];
        double width = field_of(frame, "sourceSize", "w"),
               height = field_of(frame, "sourceSize", "h");
        if (strcmp(frame->name, frame[-1].name) == 0 && width > 0 && height > 0 &&
            (frame->x - frame[-1].x == width || frame->y - frame[-1].y == height))
            return true;
    }
    return false;
}

static void play_grid_cells(struct sheet *sheet)
{
    if (sheet->tags.count ||
        strcmp(sheet->frames.at[0].name, sheet->frames.at[sheet->frames.count - 1].name) != 0)
        sheet_fail(sheet, "\"Split Grid\" has cut each frame into cells; export without it");
    EACH (frame, sheet->frames)
        frame->x = frame->y = 0;
}

/* Frames that find no room in a packed sheet of fixed size are all left in its corner. */
static void check_packing(struct sheet *sheet, const json_t *meta)
{
    const char *app = json_string_value(json_object_get(meta, "app"));
    const struct sheet_frame *cornered = NULL;
    if (!app || !strstr(app, "aseprite"))
        return;
    EACH (frame, sheet->frames) {
        if (field_of(frame, "frame", "x") > 1 || field_of(frame, "frame", "y") > 1 ||
            !frame->part.width)
            continue;
        if (cornered && cornered->part.x == frame->part.x && cornered->part.y == frame->part.y &&
            memcmp(&cornered->part, &frame->part, sizeof frame->part) != 0)
            sheet_fail(sheet,
                       "the frames \"%s\" and \"%s\" lie on top of each other, since the sheet's "
                       "fixed size is too small; export it larger",
                       cornered->name, frame->name);
        cornered = cornered ? cornered : frame;
    }
}

/* With no tags all frames play, and only Aseprite's own numbers can show that some are missing. */
static bool lacks_untagged_frames(const struct placer *placer)
{
    const struct frame_label *labels = placer->labels, *last = &labels[placer->count - 1];
    for (size_t i = 0; i < placer->count; i++) {
        if (!labels[i].is_usual || (i && labels[i].number <= labels[i - 1].number))
            return false;
    }
    return have_one_rest(labels, placer->count) && last->number < UINT16_MAX &&
           last->number - placer->least >= placer->count;
}

void sheet_place_tags(struct sheet *sheet, const json_t *root)
{
    const json_t *meta = json_object_get(root, "meta");
    struct placer placer = {
        .sheet = sheet, .labels = label_frames(sheet), .count = sheet->frames.count, .least = NONE};
    check_packing(sheet, meta);
    if (has_grid_cells(sheet)) {
        play_grid_cells(sheet);
        return;
    }
    if (names_several_layers(sheet, json_object_get(meta, "layers")))
        (sheet->tags.count ? sheet_fail : sheet_warn)(
            sheet, "\"Split Layers\" has given each layer frames of its own, and a clip shows one "
                   "frame at a time; export without it");
    if (json_is_object(json_object_get(root, "frames")))
        restore_order(sheet, placer.labels);
    for (size_t i = 0; i < placer.count; i++)
        placer.least =
            placer.labels[i].number < placer.least ? placer.labels[i].number : placer.least;
    if (!sheet->tags.count && lacks_untagged_frames(&placer))
        sheet_add_tag(sheet, "all", 0, placer.labels[placer.count - 1].number + 1);
    if (sheet->failed || !sheet->tags.count)
        return;
    EACH (tag, sheet->tags) {
        size_t last = tag->from + tag->count - 1;
        placer.reach = last > placer.reach ? last : placer.reach;
    }
    placer.timeline = NEW(sheet->diag->arena, size_t, MAX_PLACES);
    place_frames(&placer);
    fill_tags(&placer);
    check_for_untagged_frames(&placer);
}
