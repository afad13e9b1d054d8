#include "host/run.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/suggest.h"
#include "model/loaded.h"

static const char *test_name(const struct script *script, size_t index)
{
    return index < script->tests.count ? script->tests.at[index].name : NULL;
}

static const char *action_name(const struct script *script, size_t index)
{
    const struct action *action = any_action(script, index);
    return action ? action->name : NULL;
}

static size_t find(struct diag *diag, const struct script *script, const char *what,
                   const char *(*name_of)(const struct script *, size_t), const char *typed)
{
    char *normal = (char *)utf8proc_NFC((const utf8proc_uint8_t *)typed);
    const char *wanted = arena_printf(diag->arena, "%s", normal ? normal : typed);
    free(normal);
    for (size_t i = 0; name_of(script, i); i++) {
        if (strcmp(name_of(script, i), wanted) == 0)
            return i;
    }
    struct suggestion suggestion = suggest_start(diag, wanted);
    for (size_t i = 0; name_of(script, i) && suggest_offer(&suggestion, name_of(script, i));)
        i++;
    diag_error(diag, (struct location){.source = script->source}, "no %s \"%s\"%s", what, wanted,
               suggest_text(&suggestion));
    return NONE;
}

bool run_resolve(struct diag *diag, const struct script *script, const struct run_request *request,
                 struct run *run)
{
    *run = (struct run){.has_ticks = request->has_ticks, .panel = request->panel};
    if (request->test) {
        size_t test = find(diag, script, "test", test_name, request->test);
        if (test != NONE)
            run->test = script->tests.at[test];
        return test != NONE;
    }
    bool found = true;
    EACH (name, request->actions) {
        size_t action = find(diag, script, "action", action_name, *name);
        struct cue *cue = APPEND(diag->arena, run->test.cues);
        *cue = (struct cue){.kind = CUE_PLAY, .target = action};
        if (action != NONE && action >= script->actions.count)
            *cue = (struct cue){
                .kind = CUE_PERFORM, .target = action - script->actions.count, .value = MORF_NONE};
        found &= action != NONE;
    }
    *APPEND(diag->arena, run->test.cues) = (struct cue){
        .kind = CUE_WAIT, .value = request->has_ticks ? (int32_t)request->ticks : LONGEST_OPEN_RUN};
    return found;
}

/* Only running the actions tells when they end. */
static void cut_at_last_end(struct session *session, struct test *test)
{
    EACH (cue, test->cues)
        session_cue(session, cue);
    if (!session_is_playing(session))
        test->cues.at[test->cues.count - 1].value = (int32_t)session->last_end;
    session_restart(session);
}

struct session *run_open(struct diag *diag, const struct script *script,
                         const struct run_request *request, struct run *run)
{
    struct session *session =
        run_resolve(diag, script, request, run) ? session_open(diag, script) : NULL;
    if (session && !request->test && !request->has_ticks)
        cut_at_last_end(session, &run->test);
    EACH (cue, run->test.cues)
        run->ticks += cue->kind == CUE_WAIT ? (uint64_t)cue->value : 0;
    return session;
}
