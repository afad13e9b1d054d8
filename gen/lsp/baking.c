/* The full check, which runs in a child process so that no request has to wait for it. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lsp/workspace.h"

static struct project *next_to_bake(const struct workspace *workspace)
{
    struct project *project = workspace->projects;
    while (project && !project->needs_baking)
        project = project->next;
    return project;
}

bool baking_is_due(const struct workspace *workspace)
{
    return !workspace->baking && next_to_bake(workspace);
}

void baking_start(struct workspace *workspace, int unwanted_descriptor)
{
    struct project *project = next_to_bake(workspace);
    int ends[2];
    project->needs_baking = false;
    if (pipe(ends) != 0)
        return;
    workspace->baker = fork();
    if (workspace->baker == 0) {
        close(unwanted_descriptor);
        close(ends[0]);
        const struct analysis *full =
            analysis_run(&workspace->documents, project->analysis->root, NULL);
        _exit(json_dumpfd(full->diagnostics, ends[1], JSON_COMPACT) != 0);
    }
    close(ends[1]);
    if (workspace->baker < 0) {
        close(ends[0]);
        return;
    }
    workspace->baking = project;
    workspace->from_baker = (struct inbox){.descriptor = ends[0]};
}

void baking_stop(struct workspace *workspace)
{
    kill(workspace->baker, SIGKILL);
    waitpid(workspace->baker, NULL, 0);
    close(workspace->from_baker.descriptor);
    free(workspace->from_baker.bytes);
    workspace->baking = NULL;
}

bool has_diagnostic(const json_t *list, const json_t *diagnostic)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), diagnostic))
            return true;
    }
    return false;
}

void baking_listen(struct workspace *workspace)
{
    struct inbox *inbox = &workspace->from_baker;
    struct project *project = workspace->baking;
    if (inbox_fill(inbox))
        return;
    json_decref(project->baked);
    project->baked = json_loadb(inbox->bytes, inbox->size, 0, NULL);
    baking_stop(workspace);

    const char *uri;
    json_t *list;
    json_object_foreach(project->baked, uri, list)
    {
        const json_t *known = json_object_get(project->analysis->diagnostics, uri);
        for (size_t i = json_array_size(list); i-- > 0;) {
            if (has_diagnostic(known, json_array_get(list, i)))
                json_array_remove(list, i);
        }
    }
}

void baked_follow_edit(json_t *diagnostics, struct edit edit)
{
    for (size_t i = json_array_size(diagnostics); i-- > 0;) {
        const json_t *range = json_object_get(json_array_get(diagnostics, i), "range");
        json_t *first = json_object_get(json_object_get(range, "start"), "line");
        json_t *last = json_object_get(json_object_get(range, "end"), "line");
        if (json_integer_value(first) > edit.last) {
            json_integer_set(first, json_integer_value(first) + edit.added);
            json_integer_set(last, json_integer_value(last) + edit.added);
        } else if (json_integer_value(last) >= edit.first) {
            json_array_remove(diagnostics, i);
        }
    }
}
