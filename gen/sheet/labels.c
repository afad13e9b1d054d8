#include "sheet/labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "art/folder.h"

#define DIGITS "0123456789"

enum {
    MOST_NUMBERS = 4,       /* in a name, from its end, that may be the frame's */
    MOST_SEARCHED = 1 << 26 /* bytes of names, in looking for all the tags or layers */
};

static bool is_number(const char *text)
{
    return !text[strspn(text, DIGITS)];
}

static bool can_search(const struct sheet *sheet, size_t words)
{
    size_t size = 0;
    EACH (frame, sheet->frames)
        size += strlen(frame->name);
    return words && size <= MOST_SEARCHED / words;
}

/* How often the word stands in a name with no letter beside it, and where it last does. */
static size_t count_word(const char *name, const char *word, const char **last)
{
    size_t count = 0, length = strlen(word);
    for (const char *at = name; length && (at = strstr(at, word)); at++) {
        if ((at == name || !isalpha((unsigned char)at[-1])) &&
            !isalpha((unsigned char)at[length])) {
            *last = at;
            count++;
        }
    }
    return count;
}

/* How often every name has the word, as it has those of the title. NONE if the word tells no frames
 * apart, or could be a frame's number. */
static size_t usual_count(const struct sheet *sheet, const char *word)
{
    size_t least = NONE, most = 0;
    EACH (frame, sheet->frames) {
        const char *last;
        size_t count = count_word(frame->name, word, &last);
        least = count < least ? count : least;
        most = count > most ? count : most;
    }
    return least < most && !is_number(word) ? least : NONE;
}

/* Where a tag stands in a name, and how good a match that is; 0 if it is none. */
struct match {
    size_t tag, start, end, merit;
};

static struct match match_tag(const char *name, const struct tag *tag, size_t usual)
{
    size_t length = strlen(tag->name);
    for (const char *at = name; (at = strchr(at, '#')); at++) {
        size_t start = (size_t)(at - name), end = start + 1 + length;
        if (strncmp(at + 1, tag->name, length) != 0 || (name[end] && name[end] != ' '))
            continue;
        /* "#walk 2" is a frame of "walk", unless the tag "walk 2" has just one. */
        bool lacks_number = !name[end] && tag->count > 1;
        return (struct match){0, start, end, strlen(name) + (lacks_number ? 1 : 1 + length)};
    }
    const char *last = name;
    if (count_word(name, tag->name, &last) <= usual)
        return (struct match){0};
    return (struct match){0, (size_t)(last - name), (size_t)(last - name) + length, length};
}

/* A name less its extension, with the place of its tag. */
struct parts {
    const char *name;
    struct match tag;
};

static void match_tags(const struct sheet *sheet, struct parts *parts)
{
    for (size_t t = 0; t < sheet->tags.count; t++) {
        size_t usual = usual_count(sheet, sheet->tags.at[t].name);
        for (size_t i = 0; i < sheet->frames.count; i++) {
            struct match match = match_tag(parts[i].name, &sheet->tags.at[t], usual);
            match.tag = t;
            if (match.merit > parts[i].tag.merit)
                parts[i].tag = match;
        }
    }
}

static size_t without_last_digits(const char *name)
{
    size_t length = strlen(name);
    while (length && isdigit((unsigned char)name[length - 1]))
        length--;
    return length;
}

/* Of "cat 0", "cat 1" and "cat 2", the second is no frame of a tag called "cat 1". */
static bool are_matched_by_chance(const struct parts *parts, size_t count)
{
    size_t stem = without_last_digits(parts[0].name);
    bool all_matched = true;
    for (size_t i = 0; i < count; i++) {
        if (without_last_digits(parts[i].name) != stem ||
            strncmp(parts[i].name, parts[0].name, stem) != 0)
            return false;
        all_matched &= parts[i].tag.merit != 0;
    }
    return !all_matched;
}

/* Where a number starts that has so many others after it; NONE if there is none. Those in the tag
 * do not count, nor do those in a title before " #". */
static size_t find_number(const struct parts *parts, size_t later)
{
    const char *name = parts->name, *mark = strstr(name, " #");
    size_t first = mark ? (size_t)(mark - name) : 0, start = NONE;
    for (size_t at = strlen(name); at > first; at--) {
        bool in_tag = at > parts->tag.start && at <= parts->tag.end;
        if (!in_tag && isdigit((unsigned char)name[at - 1]))
            start = at - 1;
        else if (start != NONE && later-- == 0)
            return start;
        else
            start = NONE;
    }
    return later == 0 ? start : NONE;
}

static size_t number_at(const struct parts *parts, size_t start)
{
    enum { BEYOND_ANY_FRAME = 1 << 30 };
    if (start == NONE)
        return NONE;
    unsigned long number = strtoul(parts->name + start, NULL, 10);
    return number < BEYOND_ANY_FRAME ? number : BEYOND_ANY_FRAME;
}

/* Which number, from the end, counts the frames: the last that is not their time, and differs or is
 * always 0. */
static size_t counting_number(const struct sheet *sheet, const struct parts *parts)
{
    for (size_t later = 0; later < MOST_NUMBERS; later++) {
        size_t first = number_at(parts, find_number(parts, later));
        bool differs = false, is_time = true;
        for (size_t i = 0; i < sheet->frames.count; i++) {
            size_t number = number_at(&parts[i], find_number(&parts[i], later));
            differs |= number != first;
            is_time &= number == sheet->frames.at[i].milliseconds;
        }
        if ((differs || first == 0) && !is_time)
            return later;
    }
    return NONE;
}

static struct frame_label make_label(struct arena *arena, const char *full_name,
                                     const struct parts *parts, size_t start)
{
    const char *name = parts->name, *extension = full_name + strlen(name);
    size_t length = strlen(name), end = start == NONE ? 0 : start + strspn(name + start, DIGITS);
    char *stem = NEW(arena, char, length + 1), *rest = NEW(arena, char, length + 1);
    size_t stem_length = 0, rest_length = 0;
    for (size_t i = 0; i < length; i++) {
        if (i >= start && i < end)
            continue;
        stem[stem_length++] = name[i];
        if (i < parts->tag.start || i >= parts->tag.end)
            rest[rest_length++] = name[i];
    }
    while (rest_length && strchr(" #", rest[rest_length - 1]))
        rest[--rest_length] = '\0';
    struct frame_label label = {parts->tag.merit ? parts->tag.tag : NONE,
                                number_at(parts, start),
                                stem,
                                rest,
                                strncmp(extension, ".ase", strlen(".ase")) == 0,
                                false};
    label.is_usual = label.is_of_a_sprite && end == length && start > 0 && start != NONE &&
                     name[start - 1] == ' ' && (name[start] != '0' || end == start + 1);
    return label;
}

struct frame_label *label_frames(const struct sheet *sheet)
{
    struct arena *arena = sheet->diag->arena;
    size_t count = sheet->frames.count;
    struct parts *parts = NEW(arena, struct parts, count);
    for (size_t i = 0; i < count; i++)
        parts[i].name = without_extension(arena, sheet->frames.at[i].name);
    if (can_search(sheet, sheet->tags.count))
        match_tags(sheet, parts);
    if (are_matched_by_chance(parts, count)) {
        for (size_t i = 0; i < count; i++)
            parts[i].tag = (struct match){0};
    }
    size_t later = counting_number(sheet, parts);
    struct frame_label *labels = NEW(arena, struct frame_label, count);
    for (size_t i = 0; i < count; i++)
        labels[i] = make_label(arena, sheet->frames.at[i].name, &parts[i],
                               later == NONE ? NONE : find_number(&parts[i], later));
    return labels;
}

bool have_one_rest(const struct frame_label *labels, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (strcmp(labels[i].rest, labels[0].rest) != 0)
            return false;
    }
    return true;
}

struct labelled {
    struct frame_label label;
    struct sheet_frame frame;
};

static int by_number(const void *left, const void *right)
{
    const struct labelled *a = left, *b = right;
    return (a->label.number > b->label.number) - (a->label.number < b->label.number);
}

static int by_stem(const void *left, const void *right)
{
    const struct labelled *a = left, *b = right;
    int order = strcmp(a->label.stem, b->label.stem);
    order = order ? order : by_number(left, right);
    return order ? order : strcmp(a->frame.name, b->frame.name);
}

void restore_order(struct sheet *sheet, struct frame_label *labels)
{
    size_t count = sheet->frames.count;
    struct labelled *all = NEW(sheet->diag->arena, struct labelled, count);
    bool keys_are_sorted = true, are_usual = true, repeats = false;
    for (size_t i = 0; i < count; i++) {
        if (labels[i].number == NONE)
            return;
        all[i] = (struct labelled){labels[i], sheet->frames.at[i]};
        keys_are_sorted &= !i || strcmp(all[i - 1].frame.name, all[i].frame.name) < 0;
        are_usual &= labels[i].is_usual;
    }
    qsort(all, count, sizeof *all, by_number);
    for (size_t i = 1; i < count; i++)
        repeats |= all[i].label.number == all[i - 1].label.number;
    bool one_rest = have_one_rest(labels, count);
    bool is_one_run =
        !repeats && (one_rest || all[count - 1].label.number - all[0].label.number == count - 1);
    if (is_one_run ? !keys_are_sorted && !(are_usual && one_rest)
                   : !keys_are_sorted || sheet->tags.count)
        return;
    if (!is_one_run)
        qsort(all, count, sizeof *all, by_stem);
    for (size_t i = 0; i < count; i++) {
        labels[i] = all[i].label;
        sheet->frames.at[i] = all[i].frame;
    }
}

/* Whether two of Aseprite's own names have one title, and then differ inside the brackets. */
static bool differ_in_layer(const char *a, const char *b)
{
    size_t same = 0, inside = NONE;
    for (; a[same] && a[same] == b[same]; same++) {
        if (a[same] == '(' && same && a[same - 1] == ' ')
            inside = same + 1;
        else if (a[same] == ')' || a[same] == '#')
            inside = NONE;
        if (a[same] == '#')
            break;
    }
    /* "cat (1)" and "cat (2)" are what copies of a file are called. */
    return inside != NONE && strchr(a + same, ')') && strchr(b + same, ')') &&
           a[inside + strspn(a + inside, DIGITS)] != ')';
}

static bool is_in_a_tag(const struct sheet *sheet, const char *word)
{
    EACH (tag, sheet->tags) {
        if (strstr(tag->name, word))
            return true;
    }
    return false;
}

bool names_several_layers(const struct sheet *sheet, const json_t *layers)
{
    for (size_t i = 1; i < sheet->frames.count; i++) {
        const char *name = sheet->frames.at[i].name;
        if (strstr(name, ".ase") && differ_in_layer(sheet->frames.at[i - 1].name, name))
            return true;
    }
    size_t named = 0, count = json_array_size(layers);
    if (!can_search(sheet, count) || sheet->tags.count > MOST_SEARCHED / count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_object_get(json_array_get(layers, i), "name"));
        named += name && !is_in_a_tag(sheet, name) && usual_count(sheet, name) != NONE;
    }
    return named > 1;
}
