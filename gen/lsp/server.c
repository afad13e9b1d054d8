#include "lsp/server.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lsp/answers.h"

enum { PAUSE_MILLISECONDS = 300 }; /* without a message, before the art is baked */

enum fault {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALIZED = -32002,
};

struct server {
    struct inbox inbox;
    FILE *out;
    struct workspace workspace;
    enum { STARTING, RUNNING, SHUT_DOWN } state;
    bool is_done;
};

static void post(struct server *server, json_t *message)
{
    server->is_done |= !send_message(server->out, message);
}

static void answer(struct server *server, json_t *id, json_t *result)
{
    post(server, json_pack("{sOso}", "id", id, "result", result));
}

/* The text may quote bytes that are not UTF-8. */
static void refuse(struct server *server, json_t *id, enum fault fault, const char *why)
{
    json_t *text = json_string(why);
    post(server, json_pack("{sO?s{siso}}", "id", id, "error", "code", fault, "message",
                           text ? text : json_string("the message is not UTF-8")));
}

static void publish(struct server *server)
{
    workspace_refresh(&server->workspace);
    json_t *news = workspace_news(&server->workspace);
    for (size_t i = 0; i < json_array_size(news); i++)
        post(server, json_pack("{sssO}", "method", "textDocument/publishDiagnostics", "params",
                               json_array_get(news, i)));
    json_decref(news);
}

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* The first of the editor's that is known. */
static const char *choose_unit(const json_t *offered, enum column_unit *unit)
{
    static const char *const names[] = {
        [COLUMNS_UTF16] = "utf-16", [COLUMNS_UTF8] = "utf-8", [COLUMNS_UTF32] = "utf-32"};
    for (size_t i = 0; i < json_array_size(offered); i++) {
        const char *name = json_string_value(json_array_get(offered, i));
        for (*unit = COLUMNS_UTF16; name && *unit < COUNT_OF(names); ++*unit) {
            if (!strcmp(name, names[*unit]))
                return name;
        }
    }
    return names[*unit = COLUMNS_UTF16];
}

static json_t *initialize(struct server *server, const json_t *parameters)
{
    struct workspace *workspace = &server->workspace;
    const json_t *folders = json_object_get(parameters, "workspaceFolders");
    workspace->folders = json_array();
    for (size_t i = 0; i <= json_array_size(folders); i++) {
        const char *uri =
            i ? string_at(json_array_get(folders, i - 1), "uri") : string_at(parameters, "rootUri");
        if (uri)
            json_array_append_new(workspace->folders, json_string(uri));
    }
    const json_t *general = json_object_get(json_object_get(parameters, "capabilities"), "general");
    const char *unit =
        choose_unit(json_object_get(general, "positionEncodings"), &workspace->documents.unit);
    server->state = RUNNING;

    json_t *offers = json_pack("{ss s{sbsisb} s{s[sss]}}", "positionEncoding", unit,
                               "textDocumentSync", "openClose", true, "change", 1, "save", true,
                               "completionProvider", "triggerCharacters", "\"", "$", "/");
    static const char *const plain[] = {"definitionProvider", "hoverProvider",
                                        "documentSymbolProvider", "colorProvider"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        json_object_set_new(offers, plain[i], json_true());
    return json_pack("{sos{ssss}}", "capabilities", offers, "serverInfo", "name", "morf", "version",
                     MORF_VERSION);
}

static const struct question {
    const char *method;
    json_t *(*answer)(const struct query *query);
    bool has_position;
} QUESTIONS[] = {
    {"textDocument/definition", answer_definition, true},
    {"textDocument/hover", answer_hover, true},
    {"textDocument/completion", answer_completion, true},
    {"textDocument/documentSymbol", answer_outline, false},
    {"textDocument/documentColor", answer_colors, false},
    {"textDocument/colorPresentation", answer_color_forms, false},
};

/* NULL if the parameters are wrong. */
static json_t *ask(struct workspace *workspace, const struct question *question,
                   const json_t *parameters)
{
    const char *uri = string_at(json_object_get(parameters, "textDocument"), "uri");
    const json_t *position = json_object_get(parameters, "position");
    if (!uri || (question->has_position && !is_position(position)))
        return NULL;
    const struct document *document = document_by_uri(&workspace->documents, uri);
    if (!document)
        return json_null();
    struct arena arena = {0};
    const struct project *project = project_of(workspace, document);
    struct query query = {&arena,
                          &workspace->documents,
                          document,
                          project,
                          project->analysis,
                          transcript_by_key(project->analysis, document->key),
                          offset_of(&workspace->documents, document, position),
                          parameters};
    json_t *result = query.transcript ? question->answer(&query) : json_null();
    arena_free(&arena);
    return result;
}

static void take_request(struct server *server, json_t *id, const char *method,
                         const json_t *parameters)
{
    bool is_first = !strcmp(method, "initialize");
    if (server->state == STARTING) {
        if (is_first)
            answer(server, id, initialize(server, parameters));
        else
            refuse(server, id, NOT_INITIALIZED, "`initialize` must come first");
        return;
    }
    if (is_first || server->state == SHUT_DOWN) {
        refuse(server, id, INVALID_REQUEST,
               is_first ? "`initialize` has come already" : "only `exit` can follow `shutdown`");
        return;
    }
    publish(server);
    if (!strcmp(method, "shutdown")) {
        server->state = SHUT_DOWN;
        answer(server, id, json_null());
        return;
    }
    const struct question *question = QUESTIONS, *end = QUESTIONS + COUNT_OF(QUESTIONS);
    while (question < end && strcmp(question->method, method) != 0)
        question++;
    json_t *result = question < end ? ask(&server->workspace, question, parameters) : NULL;
    if (result)
        answer(server, id, result);
    else if (question < end)
        refuse(server, id, INVALID_PARAMETERS, "a parameter is missing, or has the wrong type");
    else
        refuse(server, id, METHOD_NOT_FOUND, "morf has no such method");
}

/* `change` has a text, and perhaps a range. */
static void apply(struct workspace *workspace, struct document *document, const json_t *change)
{
    const json_t *text = json_object_get(change, "text"), *range = json_object_get(change, "range");
    range = json_is_null(range) ? NULL : range;
    if (json_is_string(text) && (!range || (is_position(json_object_get(range, "start")) &&
                                            is_position(json_object_get(range, "end")))))
        workspace_note_edit(workspace, document,
                            document_edit(&workspace->documents, document, range, text));
}

/* The protocol has no way to refuse a notification, so a faulty one is passed over. */
static void take_notification(struct workspace *workspace, const char *method,
                              const json_t *parameters)
{
    const json_t *item = json_object_get(parameters, "textDocument");
    const char *uri = string_at(item, "uri");
    struct document *document = uri ? document_by_uri(&workspace->documents, uri) : NULL;
    if (!strcmp(method, "textDocument/didOpen") && uri && string_at(item, "text")) {
        document = document ? document : document_open(&workspace->documents, uri);
        document->version = json_integer_value(json_object_get(item, "version"));
        apply(workspace, document, item);
        workspace_note_files(workspace);
    } else if (!strcmp(method, "textDocument/didChange") && document) {
        const json_t *changes = json_object_get(parameters, "contentChanges");
        document->version = json_integer_value(json_object_get(item, "version"));
        for (size_t i = 0; i < json_array_size(changes); i++)
            apply(workspace, document, json_array_get(changes, i));
    } else if (!strcmp(method, "textDocument/didClose") && document) {
        document_close(&workspace->documents, document);
        workspace_note_files(workspace);
    } else if (!strcmp(method, "textDocument/didSave") ||
               !strcmp(method, "workspace/didChangeWatchedFiles")) {
        workspace_note_files(workspace);
    }
}

static void take_message(struct server *server, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    const char *method = string_at(message, "method");
    const json_t *parameters = json_object_get(message, "params");
    bool has_sound_id = json_is_number(id) || json_is_string(id);
    if (!method || (id && !has_sound_id)) {
        /* A response must get none. */
        if (!json_object_get(message, "result") && !json_object_get(message, "error"))
            refuse(server, has_sound_id ? id : NULL, INVALID_REQUEST,
                   "a request needs a `method`, and an `id` that is a number or a string");
    } else if (!strcmp(method, "exit")) {
        server->is_done = true;
    } else if (id) {
        take_request(server, id, method, parameters);
    } else if (server->state == RUNNING) {
        take_notification(&server->workspace, method, parameters);
    }
}

static void take_messages(struct server *server)
{
    server->is_done |= !inbox_fill(&server->inbox);
    json_t *message;
    json_error_t fault;
    while (!server->is_done && inbox_take(&server->inbox, &message, &fault)) {
        if (message)
            take_message(server, message);
        else
            refuse(server, NULL, PARSE_ERROR, fault.text);
        json_decref(message);
    }
}

static void serve(struct server *server)
{
    struct workspace *workspace = &server->workspace;
    while (!server->is_done) {
        struct pollfd ends[] = {{server->inbox.descriptor, POLLIN, 0}, {-1, POLLIN, 0}};
        /* Edits that have piled up are checked together. */
        if (server->state == RUNNING && poll(ends, 1, 0) == 0)
            publish(server);
        ends[1].fd = workspace->baking ? workspace->from_baker.descriptor : -1;
        int ready = poll(ends, COUNT_OF(ends), baking_is_due(workspace) ? PAUSE_MILLISECONDS : -1);
        if (ready == 0)
            baking_start(workspace, fileno(server->out));
        else if (ready > 0 && ends[1].revents)
            baking_listen(workspace);
        else if (ready > 0)
            take_messages(server);
    }
}

void lsp_serve(struct diag *diag)
{
    signal(SIGPIPE, SIG_IGN);
    /* The protocol moves to descriptors of its own, out of the way of a script that names
     * /dev/stdin and of a library that prints. */
    struct server server = {.inbox.descriptor = dup(STDIN_FILENO),
                            .out = fdopen(dup(STDOUT_FILENO), "w")};
    if (server.inbox.descriptor < 0 || !server.out || !freopen("/dev/null", "r", stdin) ||
        dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        diag_error(diag, (struct location){0}, "cannot use standard input and output: %s",
                   strerror(errno));
        return;
    }
    serve(&server);
    if (server.state != SHUT_DOWN)
        diag_error(diag, (struct location){0}, "the editor left without a `shutdown`");
    workspace_free(&server.workspace);
    free(server.inbox.bytes);
    fclose(server.out);
}
