/* The scripts that the open files belong to, and their diagnostics.
 *
 * Each edit gets a quick check. Faults that only baking the art shows are found by a full check in
 * a child process, once the typing has paused; the next edit ends that process. */
#ifndef GEN_LSP_WORKSPACE_H
#define GEN_LSP_WORKSPACE_H

#include <sys/types.h>

#include "lsp/analysis.h"
#include "lsp/transport.h"

struct project {
    struct project *next;
    struct analysis *analysis;
    json_t *names; /* those of the latest analysis that had any */
    json_t *baked; /* the diagnostics that the latest full check added, by URI */
    bool is_stale, needs_baking;
};

/* Zero is an empty one. */
struct workspace {
    struct documents documents;
    json_t *folders; /* an array of URIs */
    struct project *projects;
    struct memo memo;
    json_t *published; /* the diagnostics that the editor shows, by URI */
    json_t *edited;    /* a set of the URIs that it expects to hear of */

    struct project *baking; /* or NULL */
    pid_t baker;
    struct inbox from_baker;
};

/* After the document's text has changed. */
void workspace_note_edit(struct workspace *workspace, const struct document *document,
                         struct edit edit);

/* After a file has been opened, closed, or changed on disk. */
void workspace_note_files(struct workspace *workspace);

/* Checks what is stale. */
void workspace_refresh(struct workspace *workspace);

/* The parameters of a publishDiagnostics for each file whose diagnostics are news. */
json_t *workspace_news(struct workspace *workspace);

/* The one that the document is a part of, once the workspace is fresh. */
struct project *project_of(const struct workspace *workspace, const struct document *document);

void workspace_free(struct workspace *workspace);

/* baking.c */
bool baking_is_due(const struct workspace *workspace);
void baking_start(struct workspace *workspace, int unwanted_descriptor);
void baking_listen(struct workspace *workspace); /* once `from_baker` has something to read */
void baking_stop(struct workspace *workspace);
bool has_diagnostic(const json_t *list, const json_t *diagnostic);

/* Moves the diagnostics below an edit along with their lines, and drops those in it. */
void baked_follow_edit(json_t *diagnostics, struct edit edit);

#endif
