#include "play/player.h"

#include <stdlib.h>

#include "model/span.h"

static struct control *add_control(struct version *version, const char *label, enum cue_kind kind,
                                   size_t target)
{
    struct control *control = APPEND(&version->arena, version->controls);
    *control = (struct control){.label = label, .cue = {.kind = kind, .target = target}};
    return control;
}

static void list_controls(struct version *version)
{
    const struct script *script = version->script;
    for (size_t i = 0; i < script->actions.count; i++)
        add_control(version, script->actions.at[i].name, CUE_PLAY, i);
    for (size_t i = 0; i < script->inputs.count; i++) {
        struct control *control = add_control(version, script->inputs.at[i].name, CUE_INPUT, i);
        struct input_span span = input_span(script, i);
        control->low = span.low;
        control->high = span.high;
    }
    for (size_t i = 0; i < script->loaded.count; i++)
        add_control(version, script->loaded.at[i].name, CUE_PERFORM, i)->cue.value = MORF_NONE;
    for (size_t i = 0; i < script->calls.count; i++)
        add_control(version, script->calls.at[i], CUE_RAISE, i);
    for (size_t i = 0; i < script->objects.count; i++) {
        const struct object *object = &script->objects.at[i];
        if (object->flipbook == NONE)
            continue;
        const struct flipbook *book = &script->art.flipbooks.at[object->flipbook];
        for (size_t clip = 0; clip < book->clips.count; clip++) {
            const char *label =
                arena_printf(&version->arena, "%s: %s", object->name, book->clips.at[clip].name);
            add_control(version, label, CUE_CLIP, i)->cue.value = (int32_t)clip;
        }
    }
}

/* The command line's cues; with none, the first action, since many layouts start hidden. */
static bool first_cues(const struct player *player, struct version *version, struct run *run)
{
    struct run_request request = *player->request;
    if (!request.test && !request.actions.count && version->script->actions.count)
        *APPEND(&version->arena, request.actions) = version->script->actions.at[0].name;
    return run_resolve(&version->diag, version->script, &request, run);
}

static bool start(const struct player *player, struct version *version)
{
    const struct timeline *old = player->version ? &player->version->timeline : NULL;
    bool edited = old && old->edited;
    struct run run = {0};
    if (!edited && !first_cues(player, version, &run))
        return false;
    struct session *session = session_open(&version->diag, version->script);
    if (!session)
        return false;
    struct timeline *timeline = &version->timeline;
    *timeline = edited ? timeline_carried_over(session, old) : timeline_of_test(session, &run.test);
    if (old)
        timeline_follow(timeline, old);
    version->frame = frame_new(&version->arena, version->script);
    version->frame.panel = player->request->panel;
    list_controls(version);
    return !session->failed;
}

static void free_version(struct version *version)
{
    if (!version)
        return;
    if (version->timeline.session)
        session_close(version->timeline.session);
    struct arena arena = version->arena;
    arena_free(&arena);
}

bool player_load(struct player *player)
{
    struct arena arena = {0};
    struct version *version = NEW(&arena, struct version, 1);
    version->arena = arena;
    char *said = NULL;
    size_t size = 0;
    FILE *messages = open_memstream(&said, &size);
    version->diag = (struct diag){.arena = &version->arena, .stream = messages};

    watch_add(&player->watch, player->path);
    version->script = load_script(&version->diag, player->path, player->options);
    EACH (input, version->diag.inputs)
        watch_add(&player->watch, *input);
    bool good = version->script && start(player, version);

    version->diag.stream = stderr;
    if (messages && fclose(messages) == 0)
        fputs(said, stderr);
    free(good ? said : NULL);
    free(player->errors);
    player->errors = good ? NULL : said;
    free_version(good ? player->version : version);
    if (good)
        player->version = version;
    if (good && player->selected >= version->controls.count)
        player->selected = player->first_row = 0;
    return good;
}

void player_free(struct player *player)
{
    free_version(player->version);
    free(player->errors);
}
