/* `flipbook` blocks, and the chunks that share a bank with them. */
#include <string.h>

#include "base/input.h"
#include "check/checker.h"
#include "sheet/import.h"

enum { MAX_CELS = 65535, MAX_CHUNKS = 4096, MAX_CHUNK_BYTES = 64 << 20 };

static struct cel check_cel(struct checker *checker, const struct node *name)
{
    struct diag *diag = checker->diag;
    const struct node *time = name->next, *offset = time->next;
    struct cel cel = {.texture = check_texture(checker, name)};
    cel.ticks = read_ticks(diag, time);
    if (!cel.ticks)
        diag_error(diag, node_location(time), "a cel must show for at least 1 tick");
    if (offset) {
        cel.x = read_number(diag, offset, COORDINATE);
        cel.y = read_number(diag, offset->next, COORDINATE);
    }
    return cel;
}

static void check_loop(struct diag *diag, struct clip *clip, const struct node *loop)
{
    clip->ending = MORF__ENDING_LOOP;
    if (is_value(loop->children))
        clip->loops =
            read_count(diag, loop->children, (struct limits){"the count of a `loop`", 1, 65535});
    const struct node *from = find_option(diag, loop->children, TOK_FROM);
    if (from && clip->cels.count)
        clip->loop_from =
            read_count(diag, from->children,
                       (struct limits){"the cel to loop from", 0, (double)clip->cels.count - 1});
}

static struct clip check_clip_block(struct checker *checker, const struct node *name)
{
    struct clip clip = {.name = name->text, .at = node_location(name), .ending = MORF__ENDING_END};
    for (const struct node *node = name->next; node && !checker_is_done(checker);
         node = node->next) {
        if (node->kind == TOK_CEL) {
            struct cel cel = check_cel(checker, node->children);
            *APPEND(checker->arena, clip.cels) = cel;
        } else if (node->kind == TOK_LOCKED) {
            clip.locked = true;
        } else if (node->kind == TOK_LOOP) {
            check_loop(checker->diag, &clip, node);
        } else if (node->kind != TOK_END) {
            clip.ending = node->kind == TOK_STOP ? MORF__ENDING_STOP : MORF__ENDING_VANISH;
        }
    }
    if (!clip.cels.count)
        diag_error(checker->diag, clip.at, "a clip needs at least one `cel`");
    return clip;
}

static void check_clips(struct checker *checker, struct flipbook *book, struct names *names,
                        const struct node *node)
{
    if (!node)
        diag_error(checker->diag, book->at, "a flipbook needs at least one `clip`");
    for (size_t cels = 0; node && !checker_is_done(checker); node = node->next) {
        size_t index = names_declare(checker->diag, names, node->children);
        struct clip clip = check_clip_block(checker, node->children);
        if (index != NONE)
            *APPEND(checker->arena, book->clips) = clip;
        cels += clip.cels.count;
        if (cels > MAX_CELS) {
            diag_error(checker->diag, clip.at, "this is past the limit of 65,535 cels in \"%s\"",
                       book->name);
            checker->too_large = true;
        }
    }
}

static void read_sheet(struct checker *checker, struct flipbook *book, struct names *names,
                       const struct node *path)
{
    if (!art_read_sheet(checker->diag, check_path(checker, path), book, &checker->script->art)) {
        names->is_incomplete = checker->has_gaps = true;
        return;
    }
    EACH (clip, book->clips) {
        struct node *name = NEW(checker->arena, struct node, 1);
        *name = *path;
        name->text = clip->name;
        names_declare(checker->diag, names, name);
        checker_spend(checker, book->at, clip->cels.count);
    }
}

void check_flipbook(struct checker *checker, const struct node *node)
{
    const struct node *name = node->children;
    size_t index = checker->script->art.flipbooks.count;
    if (index == checker->flipbooks.nodes.count || checker->flipbooks.nodes.at[index] != name)
        return; /* a second one of its name */
    struct flipbook book = {.name = name->text, .at = node_location(name)};
    checker->clips[index] = (struct names){.noun = "clip", .owner = name->text};
    if (name->next && name->next->kind == TOK_PATH)
        read_sheet(checker, &book, &checker->clips[index], name->next);
    else
        check_clips(checker, &book, &checker->clips[index], name->next);
    *APPEND(checker->arena, checker->script->art.flipbooks) = book;
}

size_t check_clip(struct checker *checker, size_t object, const struct node *name)
{
    const struct object *player = &checker->script->objects.at[object];
    if (player->flipbook != NONE)
        return names_find(checker->diag, &checker->clips[player->flipbook], name);
    if (!checker->facts[object].has_clips) {
        diag_error(checker->diag, node_location(name), "\"%s\" has no `clips`", player->name);
        diag_note(checker->diag, player->at, "it is declared here");
    }
    return NONE;
}

static bool is_tag(const char *text)
{
    size_t size = 0;
    while (text[size] >= ' ' && text[size] <= '~')
        size++;
    return size == 4 && !text[size];
}

void check_chunk(struct checker *checker, const struct node *node)
{
    const struct node *tag = node->children, *path = tag->next;
    struct art *art = &checker->script->art;
    struct input_file file;
    if (!is_tag(tag->text)) {
        diag_error(checker->diag, node_location(tag),
                   "a chunk's tag must be four printable ASCII characters");
        return;
    }
    if (!input_read(checker->diag, node_location(path), check_path(checker, path), MAX_CHUNK_BYTES,
                    &file))
        return;
    checker->chunk_bytes += file.size;
    if (art->chunks.count == MAX_CHUNKS || checker->chunk_bytes > MAX_CHUNK_BYTES) {
        diag_error(checker->diag, node_location(node),
                   "this is past the limit of 4,096 chunks, or of 64 MiB in all of them");
        checker->too_large = true;
        return;
    }
    struct chunk *chunk = APPEND(checker->arena, art->chunks);
    *chunk = (struct chunk){.at = node_location(tag), .bytes = file.bytes, .size = file.size};
    memcpy(chunk->tag, tag->text, sizeof chunk->tag);
}
