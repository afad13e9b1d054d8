#include "lsp/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "lsp/roots.h"

enum { MAX_MEMO_SIZE = 64 << 20 };

static void note_uri(struct workspace *workspace, const char *uri)
{
    if (!workspace->edited)
        workspace->edited = json_object();
    json_object_set_new(workspace->edited, uri, json_true());
}

void workspace_note_edit(struct workspace *workspace, const struct document *document,
                         struct edit edit)
{
    note_uri(workspace, document->uri);
    for (struct project *project = workspace->projects; project; project = project->next) {
        project->is_stale |= transcript_by_key(project->analysis, document->key) != NULL;
        baked_follow_edit(json_object_get(project->baked, document->uri), edit);
    }
    if (workspace->baking && workspace->baking->is_stale)
        baking_stop(workspace);
}

void workspace_note_files(struct workspace *workspace)
{
    for (struct project *project = workspace->projects; project; project = project->next)
        project->is_stale = true;
}

struct project *project_of(const struct workspace *workspace, const struct document *document)
{
    struct project *project = workspace->projects;
    while (project && strcmp(project->analysis->root, document->root) != 0)
        project = project->next;
    return project;
}

static void analyse(struct workspace *workspace, struct project *project, const char *root)
{
    if (workspace->baking == project)
        baking_stop(workspace);
    if (workspace->memo.size > MAX_MEMO_SIZE) {
        arena_free(&workspace->memo.arena);
        workspace->memo = (struct memo){0};
    }
    struct analysis *analysis = analysis_run(&workspace->documents, root, &workspace->memo);
    analysis_free(project->analysis);
    project->analysis = analysis;
    project->is_stale = false;
    project->needs_baking = true;
    if (json_object_size(analysis->names)) {
        json_decref(project->names);
        project->names = json_incref(analysis->names);
    }
}

/* The document's project, which is made or checked again if it has to be. */
static struct project *fresh_project(struct workspace *workspace, const struct document *document)
{
    struct project *project = project_of(workspace, document);
    if (!project) {
        project = calloc(1, sizeof *project);
        if (!project)
            out_of_memory();
        *project = (struct project){.next = workspace->projects, .is_stale = true};
        workspace->projects = project;
    }
    if (project->is_stale)
        analyse(workspace, project, document->root);
    return project;
}

static void set_root(struct document *document, const char *root)
{
    document->root = arena_copy(&document->arena, root, strlen(root));
}

/* An open script that includes the document comes before one that was found on disk. */
static void join_open_script(struct workspace *workspace, struct document *document)
{
    const struct project *present = project_of(workspace, document);
    for (const struct document *other = workspace->documents.first; other; other = other->next) {
        const struct project *project = project_of(workspace, other);
        const char *root_key = project->analysis->transcripts.at[0]->key;
        const char *present_key = present->analysis->transcripts.at[0]->key;
        bool is_better = !strcmp(present_key, document->key) ||
                         (!document_by_key(&workspace->documents, present_key) &&
                          document_by_key(&workspace->documents, root_key));
        if (is_better && transcript_by_key(project->analysis, document->key) &&
            !transcript_by_key(present->analysis, root_key)) {
            set_root(document, other->root);
            return;
        }
    }
}

static bool is_in_use(const struct workspace *workspace, const struct project *project)
{
    const struct document *document = workspace->documents.first;
    while (document && project_of(workspace, document) != project)
        document = document->next;
    return document != NULL;
}

static void drop_unused_projects(struct workspace *workspace)
{
    for (struct project **link = &workspace->projects, *project; (project = *link);) {
        if (is_in_use(workspace, project)) {
            link = &project->next;
            continue;
        }
        if (workspace->baking == project)
            baking_stop(workspace);
        *link = project->next;
        analysis_free(project->analysis);
        json_decref(project->names);
        json_decref(project->baked);
        free(project);
    }
}

void workspace_refresh(struct workspace *workspace)
{
    struct documents *documents = &workspace->documents;
    for (struct document *document = documents->first; document; document = document->next) {
        if (!document->root)
            document->root = find_root(&document->arena, documents, workspace->folders, document);
        if (!transcript_by_key(fresh_project(workspace, document)->analysis, document->key)) {
            document->root = document->path;
            fresh_project(workspace, document);
        }
    }
    for (struct document *document = documents->first; document; document = document->next)
        join_open_script(workspace, document);
    drop_unused_projects(workspace);
}

/* Two scripts can find the same fault in a file that they share. */
static void merge(json_t *all, json_t *more)
{
    const char *uri;
    json_t *list, *diagnostic;
    json_object_foreach(more, uri, list)
    {
        if (!json_object_get(all, uri))
            json_object_set_new(all, uri, json_array());
        size_t i;
        json_array_foreach(list, i, diagnostic)
        {
            if (!has_diagnostic(json_object_get(all, uri), diagnostic))
                json_array_append_new(json_object_get(all, uri), json_deep_copy(diagnostic));
        }
    }
}

static void note_differences(struct workspace *workspace, json_t *these, const json_t *those)
{
    const char *uri;
    json_t *list;
    json_object_foreach(these, uri, list)
    {
        if (!json_equal(list, json_object_get(those, uri)))
            note_uri(workspace, uri);
    }
}

json_t *workspace_news(struct workspace *workspace)
{
    json_t *all = json_object(), *news = json_array(), *unused;
    for (const struct project *project = workspace->projects; project; project = project->next) {
        merge(all, project->analysis->diagnostics);
        merge(all, project->baked);
    }
    note_differences(workspace, all, workspace->published);
    note_differences(workspace, workspace->published, all);
    const char *uri;
    json_object_foreach(workspace->edited, uri, unused)
    {
        const struct document *document = document_by_uri(&workspace->documents, uri);
        json_t *list = json_object_get(all, uri);
        json_array_append_new(news, json_pack("{sssoso*}", "uri", uri, "diagnostics",
                                              list ? json_incref(list) : json_array(), "version",
                                              document ? json_integer(document->version) : NULL));
    }
    json_object_clear(workspace->edited);
    json_decref(workspace->published);
    workspace->published = all;
    return news;
}

void workspace_free(struct workspace *workspace)
{
    while (workspace->documents.first)
        document_close(&workspace->documents, workspace->documents.first);
    drop_unused_projects(workspace);
    json_decref(workspace->folders);
    json_decref(workspace->published);
    json_decref(workspace->edited);
    arena_free(&workspace->memo.arena);
}
