/* Writes each part of the two files, and hands the parts to the templates. */
#include "emit/emit.h"
#include "bank/bank.h"
#include "emit/art.h"
#include "emit/changed.h"
#include "emit/inputs.h"
#include "emit/names.h"
#include "emit/parts.h"
#include "emit/paths.h"
#include "emit/reactions.h"
#include "emit/setters.h"
#include "emit/template.h"
#include "emit/text.h"
#include "emit/touch.h"
#include "model/loaded.h"
#include "plan/touch.h"

typedef LIST(struct filling) filling_list;

static void fill(const struct emitter *e, filling_list *fillings, const char *word,
                 const char *text)
{
    *APPEND(e->arena, *fillings) = (struct filling){word, text};
}

/* A count of zero is empty, so that a template can ask whether there are any. */
static void fill_count(const struct emitter *e, filling_list *fillings, const char *word,
                       size_t count)
{
    fill(e, fillings, word, count ? TEXT(e, "%zu", count) : "");
}

static void number_objects(struct emitter *e)
{
    e->player_number = NEW(e->arena, size_t, e->script->objects.count);
    e->light_number = NEW(e->arena, size_t, e->script->objects.count);
    for (size_t i = 0; i < e->script->objects.count; i++) {
        if (e->script->objects.at[i].flipbook != NONE)
            e->player_number[i] = e->player_count++;
        if (e->plan->objects[i].is_light)
            e->light_number[i] = e->light_count++;
    }
}

static void fill_facts(const struct emitter *e, filling_list *fillings)
{
    const struct script *script = e->script;
    fill(e, fillings, "script", comment_text(e->arena, script->source->name));
    fill(e, fillings, "file", e->file_name);
    fill(e, fillings, "pris", TEXT(e, "0x%02X", e->plan->pris));
    fill(e, fillings, "signature",
         e->art == ART_IN_BANK ? TEXT(e, "0x%08XU", bank_signature(&script->art)) : "");
    fill_count(e, fillings, "probe", e->art == ART_IN_PROBE);
    fill_count(e, fillings, "format", MORF_FORMAT);
    fill_count(e, fillings, "screen_width", script->screen_width);
    fill_count(e, fillings, "screen_height", script->screen_height);
    fill_count(e, fillings, "resizable", script->is_resizable);
    fill_count(e, fillings, "laid", e->plan->laid_count);
    fill_count(e, fillings, "max_prims", e->drawing->max_prims);
    fill_count(e, fillings, "queue_size", e->plan->queue_size);
    fill_count(e, fillings, "layers", script->layers.count);
    fill_count(e, fillings, "inputs", script->inputs.count);
    fill_count(e, fillings, "calls", script->calls.count);
    fill_count(e, fillings, "performers", count_performers(script));
    fill_count(e, fillings, "asks", script->calls.count + count_performers(script));
    fill_count(e, fillings, "players", e->player_count);
    fill_count(e, fillings, "flipbooks", script->art.flipbooks.count);
    fill_count(e, fillings, "fonts", script->art.fonts.count);
    fill_count(e, fillings, "banked_fonts", bank_holds_fonts(&script->art));
    fill_count(e, fillings, "kept_fonts",
               script->art.fonts.count && !bank_holds_fonts(&script->art));
    fill_count(e, fillings, "textures", e->plan->textures.count);
    fill_count(e, fillings, "pieces", script->art.pieces.count);
}

static void fill_header_parts(struct emitter *e, filling_list *fillings)
{
    struct buffer constants = new_code(e), types = new_code(e), members = new_code(e);
    put_public_constants(e, &constants);
    put_action_types(e, &types);
    put_touch_members(e, &members);
    put_input_members(e, &members);
    put_object_members(e, &members);
    put_reaction_members(e, &members);
    put_action_members(e, &members);
    fill(e, fillings, "constants", buffer_text(&constants));
    fill(e, fillings, "types", buffer_text(&types));
    fill(e, fillings, "members", buffer_text(&members));
}

/* Rows of the templates' own small tables. */
static void fill_lists(const struct emitter *e, filling_list *fillings)
{
    const struct art *art = &e->script->art;
    struct buffer objects = new_code(e), starts = new_code(e), books = new_code(e);
    struct buffer ids = new_code(e), sizes = new_code(e), pieces = new_code(e);
    EACH (object, e->script->objects) {
        if (object->flipbook == NONE)
            continue;
        const char *book = art->flipbooks.at[object->flipbook].name;
        put(&objects, "%s,", public_constant(e, "OBJECT", object->name));
        put(&starts, "morf__player_start(&self->players[%s], %s);",
            private_symbol(e, "player", object->name),
            e->art == ART_IN_BANK
                ? TEXT(e, "%s_flipbook(self, %s)", e->prefix, public_constant(e, "FLIPBOOK", book))
                : TEXT(e, "&%s.book", private_symbol(e, "flipbook", book)));
    }
    EACH (book, art->flipbooks)
        put(&books, "&%s.book,", private_symbol(e, "flipbook", book->name));
    EACH (texture, e->plan->textures) {
        const struct texture *own = &art->textures.at[*texture];
        put(&ids, "%zu,", *texture);
        /* A font's page may change its size under one signature. */
        put(&sizes, "{%u, %u},", own->named ? own->picture.width : MORF_IMAGE_MAX,
            own->named ? own->picture.height : MORF_IMAGE_MAX);
    }
    EACH (piece, art->pieces)
        put(&pieces, "{%s, %zu},", piece_symbol(e, piece), piece->size);
    fill(e, fillings, "player_objects", buffer_text(&objects));
    fill(e, fillings, "player_starts", buffer_text(&starts));
    fill(e, fillings, "flipbook_list", buffer_text(&books));
    fill(e, fillings, "texture_ids", buffer_text(&ids));
    fill(e, fillings, "texture_sizes", buffer_text(&sizes));
    fill(e, fillings, "piece_list", buffer_text(&pieces));
}

/* The list is empty if each object's id is its place in the script. */
static void fill_object_ids(const struct emitter *e, filling_list *fillings)
{
    struct buffer ids = new_code(e);
    bool differ = false;
    EACH (object, e->script->objects) {
        differ |= e->script->objects.at + object->id != object;
        put(&ids, "%s,", public_constant(e, "OBJECT", object->name));
    }
    fill(e, fillings, "object_ids", differ ? buffer_text(&ids) : "");
    fill(e, fillings, "object_id_type", e->script->objects.count > 256 ? "uint16_t" : "uint8_t");
}

static void fill_stage(const struct emitter *e, filling_list *fillings)
{
    struct buffer places = new_code(e), names = new_code(e);
    put_performer_places(e, &places);
    put_known_names(e, &names);
    fill(e, fillings, "performer_places", buffer_text(&places));
    fill(e, fillings, "known_names", buffer_text(&names));
}

static void fill_actions(struct emitter *e, filling_list *fillings)
{
    struct buffer actions = new_code(e), program = new_code(e);
    put_actions(e, &actions);
    put_program_fields(e, &program);
    fill(e, fillings, "actions", buffer_text(&actions));
    fill(e, fillings, "program", buffer_text(&program));
}

static void fill_objects(struct emitter *e, filling_list *fillings)
{
    struct buffer behaviour = new_code(e), starts = new_code(e), drawing = new_code(e);
    struct buffer queries = new_code(e), setters = new_code(e), setter_bodies = new_code(e);
    struct buffer last_starts = new_code(e);
    put_inputs(e, &behaviour);
    put_reactions(e, &behaviour);
    put_clocks(e, &behaviour);
    put_setters(e, &setters, &setter_bodies);
    put_object_starts(e, &starts, &behaviour);
    put_input_starts(e, &starts);
    put_reaction_starts(e, &starts, &last_starts);
    put_drawing(e, &drawing, &queries);
    fill(e, fillings, "behaviour", buffer_text(&behaviour));
    fill(e, fillings, "starts", buffer_text(&starts));
    fill(e, fillings, "last_starts", buffer_text(&last_starts));
    fill_count(e, fillings, "hears", hears_events(e));
    fill(e, fillings, "drawing", buffer_text(&drawing));
    fill(e, fillings, "queries", buffer_text(&queries));
    fill(e, fillings, "setters", buffer_text(&setters));
    fill(e, fillings, "setter_bodies", buffer_text(&setter_bodies));
    fill(e, fillings, "probe_access", e->art == ART_IN_PROBE ? probe_access(e) : "");
}

static void fill_touch(const struct emitter *e, filling_list *fillings)
{
    struct buffer tables = new_code(e), fields = new_code(e), cases = new_code(e);
    struct buffer declarations = new_code(e), setters = new_code(e);
    put_touch_tables(e, &tables, &fields);
    put_item_setters(e, &declarations, &setters);
    put_item_cases(e, &cases);
    fill_count(e, fillings, "touch", e->touch != NULL);
    fill_count(e, fillings, "scrolls", e->touch ? e->touch->scrollers.count : 0);
    fill_count(e, fillings, "touched_inputs",
               e->touch ? e->touch->scrollers.count + e->touch->drags.count : 0);
    fill(e, fillings, "touch_tables", buffer_text(&tables));
    fill(e, fillings, "touch_fields", buffer_text(&fields));
    fill(e, fillings, "item_declarations", buffer_text(&declarations));
    fill(e, fillings, "item_setters", buffer_text(&setters));
    fill(e, fillings, "item_cases", buffer_text(&cases));
}

static void fill_refresh(const struct emitter *e, filling_list *fillings)
{
    const struct refresh_plan *refresh = plan_refresh(e->plan->drawn, e->drawing->reaches);
    struct buffer tables = new_code(e);
    put_refresh_tables(e, &tables, refresh);
    fill(e, fillings, "refresh_tables", buffer_text(&tables));
    fill_count(e, fillings, "marks", refresh->marks);
    fill_count(e, fillings, "records", refresh->records + e->drawing->masks.at_once);
}

/* The header's checksum goes into the source, so that a build which knows nothing of that header
 * still sees a change. */
static void fill_art(struct emitter *e, filling_list *fillings, struct buffer *art_header)
{
    struct buffer art = new_code(e), data = new_code(e), phrases = new_code(e);
    put_private_constants(e, &data);
    put_layout_data(e, &data);
    put_paths(e, &data);
    put_art(e, &art);
    if (e->drawing->uses_fonts || (e->art == ART_IN_BANK && e->script->art.fonts.count))
        put_fonts(e, &art);
    if (e->drawing->uses_strings)
        put_phrases(e, &art);
    if (art.size && e->art != ART_IN_PROBE) {
        fill(e, fillings, "art", buffer_text(&art));
        fill_template(e, art_header, "art.h", fillings->at);
        put(&data, "#include \"%s_art.h\" /* checksum %08X */\n", e->file_name,
            (unsigned)hash_bytes(art_header->bytes, art_header->size));
    } else {
        put_code(&data, &art);
    }
    put_strings(e, &data);
    put_phrase_list(e, &phrases);
    fill(e, fillings, "phrase_list", buffer_text(&phrases));
    fill(e, fillings, "data", buffer_text(&data));
}

bool emit_script(struct diag *diag, const struct script *script, struct emit_options options,
                 struct emitted *emitted)
{
    struct emitter e = {.arena = diag->arena,
                        .script = script,
                        .art = options.art,
                        .with_lines = options.with_lines,
                        .tables = {.arena = diag->arena}};
    e.file_name = choose_prefix(&e, diag, options.name);
    if (!e.file_name)
        return false;
    e.plan = plan_script(e.arena, script);
    e.drawing = plan_drawing(e.plan, e.art == ART_IN_BANK);
    e.touch = plan_touch(e.plan->drawn, e.drawing->reaches);
    number_objects(&e);
    start_spelling(&e);
    find_object_homes(&e);
    find_input_homes(&e);
    compare_hiders(&e);
    share_actions(&e);

    *emitted = (struct emitted){.file_name = e.file_name,
                                .art_header = new_code(&e),
                                .prefix = e.prefix,
                                .header = new_code(&e),
                                .source = new_code(&e)};

    filling_list fillings = {0};
    fill_facts(&e, &fillings);
    fill_lists(&e, &fillings);
    fill_object_ids(&e, &fillings);
    fill_header_parts(&e, &fillings);
    fill_stage(&e, &fillings);
    fill_actions(&e, &fillings);
    fill_objects(&e, &fillings);
    fill_touch(&e, &fillings);
    fill_refresh(&e, &fillings);
    fill_art(&e, &fillings, &emitted->art_header);
    /* Last, since the code says which tables it needs. */
    fill(&e, &fillings, "tables", buffer_text(&e.tables));
    fill(&e, &fillings, NULL, NULL);

    fill_template(&e, &emitted->header, "layout.h", fillings.at);
    fill_template(&e, &emitted->source, "layout.c", fillings.at);
    if (e.touch)
        fill_template(&e, &emitted->source, "touch.c", fillings.at);
    fill_template(&e, &emitted->source, "refresh.c", fillings.at);
    if (count_performers(script))
        fill_template(&e, &emitted->source, "stage.c", fillings.at);
    if (e.art == ART_IN_BANK)
        fill_template(&e, &emitted->source, "bank.c", fillings.at);
    if (e.art == ART_IN_PROBE)
        fill_template(&e, &emitted->source, "probe.c", fillings.at);
    return true;
}
