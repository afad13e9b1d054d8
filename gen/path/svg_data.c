/* SVG's path data: the `d` of a <path>. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "path/path.h"

enum { MOST_ARGUMENTS = 7 };

struct command {
    char letter;
    /* One letter for each: x and y are places, n is any other number, and f is a flag. */
    const char *arguments;
    const char *usage;
};

static const struct command commands[] = {
    {'M', "xy", "X Y"},
    {'L', "xy", "X Y"},
    {'H', "x", "X"},
    {'V', "y", "Y"},
    {'C', "xyxyxy", "X1 Y1 X2 Y2 X Y"},
    {'S', "xyxy", "X2 Y2 X Y"},
    {'Q', "xyxy", "X1 Y1 X Y"},
    {'T', "xy", "X Y"},
    {'A', "nnnffxy", "RX RY ANGLE LARGE SWEEP X Y"},
    {'Z', "", "no numbers"},
};

struct reader {
    struct arena *arena;
    const char *text;
    size_t size, at;
    struct path *path;
    struct path_error *error;

    char previous;            /* the last command, in upper case */
    struct path_point handle; /* its last one, which S and T mirror */
};

PRINTF_LIKE(4, 5)
static bool fail(struct reader *reader, size_t offset, size_t length, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *reader->error =
        (struct path_error){offset, length, arena_vprintf(reader->arena, format, arguments)};
    va_end(arguments);
    return false;
}

/* 0 past the end. */
static char peek(const struct reader *reader, size_t at)
{
    return (char)(at < reader->size ? reader->text[at] : 0);
}

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static size_t skip_all(const struct reader *reader, size_t at, const char *set)
{
    while (is_among(peek(reader, at), set))
        at++;
    return at;
}

static void skip_space(struct reader *reader)
{
    reader->at = skip_all(reader, reader->at, " \t\r\n\f");
}

/* Fails on the character at hand, which is not what `expected` describes. */
static bool fail_expecting(struct reader *reader, const char *expected)
{
    size_t at = reader->at;
    if (at == reader->size)
        return fail(reader, at, 0, "path data ends where it needs %s", expected);
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)reader->text + at,
                                               (utf8proc_ssize_t)(reader->size - at), &code);
    const char *found = length < 0                 ? "a byte that is not UTF-8"
                        : code > ' ' && code < 127 ? arena_printf(reader->arena, "'%c'", code)
                                                   : arena_printf(reader->arena, "U+%04X", code);
    return fail(reader, at, length < 0 ? 1 : (size_t)length, "path data has %s where it needs %s",
                found, expected);
}

/* Where the number at hand ends; where it would begin, if there is none. */
static size_t number_end(const struct reader *reader)
{
    static const char digits[] = "0123456789";
    size_t whole = reader->at + is_among(peek(reader, reader->at), "+-");
    size_t end = skip_all(reader, whole, digits);
    bool point = peek(reader, end) == '.';
    if (point)
        end = skip_all(reader, end + 1, digits);
    if (end == whole + point)
        return reader->at;
    if (!is_among(peek(reader, end), "eE"))
        return end;
    size_t exponent = end + 1 + is_among(peek(reader, end + 1), "+-");
    return is_among(peek(reader, exponent), digits) ? skip_all(reader, exponent, digits) : end;
}

static bool read_argument(struct reader *reader, const struct command *command, char letter,
                          char sort, double *value)
{
    size_t start = reader->at;
    size_t end = sort == 'f' ? start + is_among(peek(reader, start), "01") : number_end(reader);
    if (end == start)
        return fail_expecting(reader, arena_printf(reader->arena, "%s: '%c' takes %s",
                                                   sort == 'f' ? "0 or 1" : "a number", letter,
                                                   command->usage));
    /* A copy, since strtod would read on into such things as 0x1. */
    *value = strtod(arena_copy(reader->arena, reader->text + start, end - start), NULL);
    if (fabs(*value) > 1e9)
        return fail(reader, start, end - start, "this number is too large for path data");
    reader->at = end;
    skip_space(reader);
    reader->at += peek(reader, reader->at) == ',';
    skip_space(reader);
    return true;
}

static struct path_point towards(struct path_point from, struct path_point to, double part)
{
    return (struct path_point){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

static struct path_point mirrored_handle(const struct reader *reader, const char *after)
{
    struct path_point place = path_place(reader->path);
    return is_among(reader->previous, after) ? towards(reader->handle, place, 2) : place;
}

static void add_cubic(struct reader *reader, struct path_point first, const struct path_point *rest)
{
    reader->handle = rest[0];
    path_cubic(reader->arena, reader->path, first, rest[0], rest[1]);
}

static void add_quadratic(struct reader *reader, struct path_point handle, struct path_point to)
{
    reader->handle = handle;
    path_cubic(reader->arena, reader->path, towards(path_place(reader->path), handle, 2.0 / 3),
               towards(to, handle, 2.0 / 3), to);
}

/* The numbers are absolute. */
static void add_command(struct reader *reader, char letter, const double *numbers)
{
    struct arena *arena = reader->arena;
    struct path *path = reader->path;
    const struct path_point points[] = {
        {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
    if (letter == 'M')
        path_move(arena, path, points[0]);
    else if (letter == 'L')
        path_line(arena, path, points[0]);
    else if (letter == 'H')
        path_line(arena, path, (struct path_point){numbers[0], path_place(path).y});
    else if (letter == 'V')
        path_line(arena, path, (struct path_point){path_place(path).x, numbers[0]});
    else if (letter == 'C')
        add_cubic(reader, points[0], points + 1);
    else if (letter == 'S')
        add_cubic(reader, mirrored_handle(reader, "CS"), points);
    else if (letter == 'Q')
        add_quadratic(reader, points[0], points[1]);
    else if (letter == 'T')
        add_quadratic(reader, mirrored_handle(reader, "QT"), points[0]);
    else if (letter == 'A')
        path_arc(arena, path,
                 &(struct path_arc){points[0], numbers[2], numbers[3] != 0, numbers[4] != 0,
                                    .to = {numbers[5], numbers[6]}});
    else
        path_close(path);
    reader->previous = letter;
}

static bool is_in_range(struct path_point point)
{
    return fabs(point.x) <= PATH_COORDINATE_MAX && fabs(point.y) <= PATH_COORDINATE_MAX;
}

/* For the steps that the text from `start` has just added. */
static bool check_limits(struct reader *reader, size_t first_step, size_t start)
{
    size_t end = reader->at;
    while (end > start && is_among(reader->text[end - 1], " \t\r\n\f,"))
        end--;
    if (reader->path->steps.count > MORF__VERBS_MAX)
        return fail(reader, start, end - start,
                    "path data can have at most %d moves, lines and curves", MORF__VERBS_MAX);
    for (size_t i = first_step; i < reader->path->steps.count; i++) {
        const struct path_step *step = &reader->path->steps.at[i];
        if (!is_in_range(step->end) || !is_in_range(step->handles[0]) ||
            !is_in_range(step->handles[1]))
            return fail(reader, start, end - start,
                        "this takes the path more than 32767 pixels from its origin");
    }
    return true;
}

/* A command's numbers may repeat; after those of a move, they are lines. */
static bool read_command(struct reader *reader, const struct command *command, char letter)
{
    bool relative = letter != command->letter;
    char meaning = command->letter;
    do {
        size_t start = reader->at, first_step = reader->path->steps.count;
        struct path_point origin = relative ? path_place(reader->path) : (struct path_point){0, 0};
        double numbers[MOST_ARGUMENTS] = {0}, *number = numbers;
        for (const char *sort = command->arguments; *sort; sort++, number++) {
            if (!read_argument(reader, command, letter, *sort, number))
                return false;
            *number += *sort == 'x' ? origin.x : *sort == 'y' ? origin.y : 0;
        }
        add_command(reader, meaning, numbers);
        if (!check_limits(reader, first_step, start))
            return false;
        meaning = (char)(meaning == 'M' ? 'L' : meaning);
    } while (*command->arguments && is_among(peek(reader, reader->at), "+-.0123456789"));
    return true;
}

static const struct command *find_command(char letter)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (letter == commands[i].letter || letter == commands[i].letter - 'A' + 'a')
            return &commands[i];
    return NULL;
}

bool path_parse(struct arena *arena, const char *text, size_t size, struct path *path,
                struct path_error *error)
{
    struct reader reader = {arena, text, size, .path = path, .error = error};
    skip_space(&reader);
    while (reader.at < size) {
        char letter = text[reader.at];
        const struct command *command = find_command(letter);
        if (!reader.previous && !is_among(letter, "Mm"))
            return fail_expecting(&reader, "'M' or 'm', to say where it starts");
        if (!command)
            return fail_expecting(&reader, "a command: one of M L H V C S Q T A Z, in either case");
        reader.at++;
        skip_space(&reader);
        if (!read_command(&reader, command, letter))
            return false;
    }
    return true;
}
