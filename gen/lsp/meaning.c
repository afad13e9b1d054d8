#include "lsp/meaning.h"

#include <ctype.h>
#include <string.h>

#include "base/input.h"

static script_token_kind_t word_of(const struct symbol *symbol)
{
    return symbol ? symbol->first->node.kind : TOK_TOP;
}

bool is_parameter(const struct symbol *symbol)
{
    return word_of(symbol) == TOK_IDENTIFIER;
}

static struct mention mention_of(const struct transcript *transcript, const struct token *token)
{
    bool is_constant = token->node.kind == TOK_CONSTANT;
    bool has_text =
        is_constant || token->node.kind == TOK_NAME || token->node.kind == TOK_IDENTIFIER;
    enum role role = is_constant ? ROLE_CONSTANT : has_text ? token->role : ROLE_NONE;
    if (role == ROLE_STATE)
        role = token[1].node.kind >= TOK_FIRST_KEYWORD ? ROLE_OBJECT : ROLE_INPUT;
    return (struct mention){transcript, token, role, has_text ? token->node.text : "",
                            node_location(&token->node)};
}

/* If the position is in a ${NAME}, that is what it mentions. */
static void narrow_to_placeholder(const struct query *query, struct mention *mention)
{
    const char *text = query->transcript->source->text;
    uint32_t end = mention->at.offset + mention->at.length;
    for (uint32_t start = mention->at.offset; start <= query->offset && start + 2 < end; start++) {
        if (text[start] != '$' || text[start + 1] != '{')
            continue;
        uint32_t close = start + 2;
        while (isalnum((uint8_t)text[close]) || text[close] == '_')
            close++;
        if (text[close] == '}' && query->offset <= close) {
            mention->role = ROLE_CONSTANT;
            mention->name = arena_copy(query->arena, text + start + 2, close - start - 2);
            mention->at.offset = start;
            mention->at.length = close + 1 - start;
            return;
        }
    }
}

static bool is_word(const struct token *token)
{
    return token->node.kind >= TOK_FIRST_KEYWORD ||
           (token->node.kind >= TOK_NAME && token->node.kind <= TOK_IDENTIFIER);
}

bool mention_at(const struct query *query, struct mention *mention)
{
    /* A position lies between characters, so the end of a word counts too. */
    const struct token *token = token_before(query->transcript, (size_t)query->offset + 1);
    if (!token || !is_word(token))
        token = token_before(query->transcript, query->offset);
    if (!token || !is_word(token) || query->offset > token->node.offset + token->node.length)
        return false;
    *mention = mention_of(query->transcript, token);
    if (mention->role == ROLE_ARGUMENT)
        mention->role = role_after(query, token - 1);
    if (token->node.kind == TOK_NAME)
        narrow_to_placeholder(query, mention);
    return true;
}

static const struct token *token_at(const struct query *query, struct location at)
{
    const struct transcript *transcript =
        transcript_by_key(query->analysis, analysis_key(query->analysis, at.source->path));
    const struct token *token = transcript ? token_before(transcript, (size_t)at.offset + 1) : NULL;
    return token && token->node.offset == at.offset ? token : NULL;
}

const struct link *next_link(const struct query *query, const struct mention *mention,
                             const struct link *link)
{
    const struct analysis *analysis = query->analysis;
    size_t i = link ? (size_t)(link - analysis->links.at) + 1 : 0;
    for (; i < analysis->links.count; i++) {
        link = &analysis->links.at[i];
        if (link->use.offset != mention->token->node.offset ||
            token_at(query, link->use) != mention->token ||
            (link->value_count > 0) != (mention->role == ROLE_CONSTANT))
            continue;
        /* A name can have several constants in it. */
        const struct token *declared = token_at(query, link->declaration);
        if (!link->value_count || !declared || declared->node.kind != TOK_IDENTIFIER ||
            !strcmp(declared->node.text, mention->name))
            return link;
    }
    return NULL;
}

/* The block that a name is limited to, or NULL. */
static const struct symbol *scope_of(const struct symbol *symbol)
{
    const struct symbol *block = word_of(symbol) == TOK_FOR ? symbol : symbol->parent;
    while (block && word_of(block) != TOK_COMPONENT &&
           (word_of(block) != TOK_FOR || symbol->role != ROLE_CONSTANT))
        block = block->parent;
    return block;
}

const struct symbol *component_of(const struct query *query, const struct symbol *use)
{
    if (word_of(use) != TOK_USE || use->first[1].node.kind != TOK_NAME)
        return NULL;
    const struct symbol *found = NULL;
    EACH_SYMBOL(symbol, query)
    {
        if ((*symbol)->role == ROLE_COMPONENT &&
            !strcmp((*symbol)->name->node.text, use->first[1].node.text) &&
            (!found || found->transcript->is_library))
            found = *symbol;
    }
    return found;
}

/* The object at the top level of the component that a `use` names, or NULL. */
static const struct symbol *root_of(const struct query *query, const struct symbol *use)
{
    const struct symbol *component = component_of(query, use);
    if (!component)
        return NULL;
    EACH (symbol, component->transcript->symbols) {
        if ((*symbol)->role == ROLE_OBJECT && (*symbol)->parent == component)
            return *symbol;
    }
    return NULL;
}

const struct symbol *object_of(const struct query *query, const struct symbol *subject)
{
    if (!subject || subject->role == ROLE_OBJECT)
        return subject;
    if (!subject->name || subject->name->role != ROLE_OBJECT)
        return NULL;
    struct mention mention = mention_of(subject->transcript, subject->name);
    return mention.role == ROLE_OBJECT ? declaration_of(query, &mention) : NULL;
}

/* A `status` has its object's name, and an instance has the modes of its root too. */
static int distance_to_mode(const struct query *query, const struct symbol *object,
                            const struct symbol *mode)
{
    const struct symbol *owner = mode->subject;
    for (int depth = 0; object && owner && owner->name && depth < MAX_NESTING; depth++) {
        if (owner == object ||
            (word_of(owner) == TOK_STATUS && scope_of(owner) == scope_of(object) &&
             !strcmp(owner->name->node.text, object->name->node.text)))
            return depth;
        object = scope_of(owner) ? root_of(query, object) : NULL;
    }
    return -1;
}

int distance_to(const struct query *query, const struct token *token, const struct symbol *object,
                const struct symbol *symbol)
{
    if (symbol->role == ROLE_MODE)
        return distance_to_mode(query, object, symbol);
    const struct symbol *scope = scope_of(symbol), *block = token ? token->block : NULL;
    int distance = 0;
    for (; block && block != scope; block = block->parent)
        distance++;
    return block == scope ? distance : -1;
}

/* Whether the symbol has the name, but for any index after that. */
static bool is_named(const struct symbol *symbol, enum role role, const char *name, size_t size)
{
    const char *own = symbol->role == role ? symbol->name->node.text : NULL;
    size_t own_size = own ? strlen(own) : 0;
    return own && own_size <= size && !strncmp(own, name, own_size) &&
           (own_size == size ||
            (name[own_size] == '[' && !memchr(name + own_size, '.', size - own_size)));
}

static const struct symbol *nearest(const struct query *query, const struct token *token,
                                    enum role role, const char *name, size_t size)
{
    const struct symbol *found = NULL;
    const struct symbol *object = role == ROLE_MODE ? object_of(query, token->subject) : NULL;
    int least = 0;
    EACH_SYMBOL(symbol, query)
    {
        int distance =
            is_named(*symbol, role, name, size) ? distance_to(query, token, object, *symbol) : -1;
        if (distance >= 0 && (!found || distance < least)) {
            found = *symbol;
            least = distance;
        }
    }
    return found || strcmp(name, "rest") != 0 ? found : object;
}

/* In "a.b.c", each part but the last is an instance, and the next is looked for in its component.
 */
static const struct symbol *find_by_name(const struct query *query, const struct mention *mention)
{
    const struct token *place = mention->token;
    for (const char *name = mention->name;;) {
        const struct symbol *found = nearest(query, place, mention->role, name, strlen(name));
        const char *dot = strchr(name, '.');
        if (found || !dot)
            return found;
        const struct symbol *component =
            component_of(query, nearest(query, place, ROLE_OBJECT, name, (size_t)(dot - name)));
        if (!component)
            return NULL;
        place = component->name;
        name = dot + 1;
    }
}

static const struct symbol *find_parameter(const struct query *query, const struct token *name)
{
    const struct symbol *component = component_of(query, name->subject);
    if (!component)
        return NULL;
    EACH (symbol, component->transcript->symbols) {
        if ((*symbol)->parent == component && is_parameter(*symbol) &&
            !strcmp((*symbol)->name->node.text, name->node.text))
            return *symbol;
    }
    return NULL;
}

/* An argument has the role in which the component first uses the parameter as a name. */
static enum role role_of_argument(const struct query *query, const struct token *name,
                                  unsigned *steps)
{
    const struct symbol *parameter = ++*steps < MAX_NESTING ? find_parameter(query, name) : NULL;
    if (!parameter)
        return ROLE_NONE;
    for (const struct token *use = parameter->name; use < parameter->parent->last; use++) {
        if (use->node.kind != TOK_CONSTANT || strcmp(use->node.text, name->node.text) != 0)
            continue;
        enum role role =
            use->role == ROLE_ARGUMENT ? role_of_argument(query, use - 1, steps) : use->role;
        if (role != ROLE_NONE && role != ROLE_MODE)
            return role == ROLE_STATE && use[1].node.kind < TOK_FIRST_KEYWORD ? ROLE_INPUT
                   : role == ROLE_STATE                                       ? ROLE_OBJECT
                                                                              : role;
    }
    return ROLE_NONE;
}

enum role role_after(const struct query *query, const struct token *token)
{
    unsigned steps = 0;
    return token->next_role == ROLE_ARGUMENT ? role_of_argument(query, token, &steps)
                                             : token->next_role;
}

const char *texture_folder(const struct query *query)
{
    const char *folder = path_beside(query->arena, query->analysis->root, "");
    EACH (each, query->analysis->transcripts) {
        EACH (token, (*each)->tokens) {
            if (*each == query->transcript && token->node.offset >= query->offset)
                break;
            if (token->node.kind == TOK_REFTRI && token[1].node.kind == TOK_NAME)
                folder = arena_printf(query->arena, "%s/",
                                      transcript_path(query->arena, *each, token + 1));
        }
        if (*each == query->transcript)
            break;
    }
    return folder;
}

const struct symbol *declaration_of(const struct query *query, const struct mention *mention)
{
    const struct token *token = mention->token;
    if (mention->role == ROLE_PARAMETER)
        return find_parameter(query, token);
    if (mention->role == ROLE_COMPONENT && !token->declares)
        return component_of(query, token->subject);
    if (!ROLES[mention->role].noun)
        return NULL;
    if (token->declares && token->declares->role == mention->role && mention->role < ROLE_SIGNAL)
        return token->declares;

    /* To the checker an instance is its component's root, but its name stands in the `use`. */
    const struct symbol *by_name = find_by_name(query, mention);
    const struct link *link = word_of(by_name) == TOK_USE ? NULL : next_link(query, mention, NULL);
    const struct token *declared = link ? token_at(query, link->declaration) : NULL;
    return declared && declared->declares ? declared->declares : by_name;
}
