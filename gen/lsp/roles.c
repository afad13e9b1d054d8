/* A name's role follows from the keyword before it and the block around it. Nothing here judges
 * the syntax: whatever is out of place just gets no role. */
#include "lsp/transcript.h"

enum { ANYWHERE = 0, ALL_THE_REST = -1 };

/* The first row that fits counts. */
static const struct slot {
    script_token_kind_t word;
    int operand; /* the number of names and values between the word and the name */
    enum role role;
    bool declares;
    script_token_kind_t holder;
} SLOTS[] = {
    {TOK_OBJ, 0, ROLE_OBJECT, true, ANYWHERE},
    {TOK_USE, 0, ROLE_COMPONENT, false, ANYWHERE},
    {TOK_USE, 1, ROLE_OBJECT, true, ANYWHERE},
    {TOK_MODE, 0, ROLE_MODE, true, ANYWHERE},
    {TOK_ACTION, 0, ROLE_ACTION, true, ANYWHERE},
    {TOK_INPUT, 0, ROLE_INPUT, true, TOK_INPUT},
    {TOK_CONST, 0, ROLE_CONSTANT, true, ANYWHERE},
    {TOK_FOR, 0, ROLE_CONSTANT, true, ANYWHERE},
    {TOK_COMPONENT, 0, ROLE_COMPONENT, true, ANYWHERE},
    {TOK_FONT, 0, ROLE_FONT, true, TOK_TOP},
    {TOK_TEXTURE, 0, ROLE_TEXTURE, true, ANYWHERE},
    {TOK_TEXTURES, 0, ROLE_TEXTURE, true, ANYWHERE},
    {TOK_FLIPBOOK, 0, ROLE_FLIPBOOK, true, ANYWHERE},
    {TOK_CLIP, 0, ROLE_CLIP, true, TOK_CLIP},
    {TOK_LANGUAGE, 0, ROLE_LANGUAGE, true, ANYWHERE},
    {TOK_TEST, 0, ROLE_TEST, true, ANYWHERE},
#define USE(word, operand, role)                                                                   \
    {                                                                                              \
        TOK_##word, operand, ROLE_##role, false, ANYWHERE                                          \
    }
    {TOK_SET, 0, ROLE_OBJECT, false, TOK_TEST},
    {TOK_CLIP, 0, ROLE_OBJECT, false, TOK_TEST},
    USE(STATUS, 0, OBJECT),
    USE(TRACK, 0, OBJECT),
    USE(BIND, 0, OBJECT),
    USE(PARENT, 0, OBJECT),
    USE(LIGHT, 0, OBJECT),
    USE(MATTE, 0, OBJECT),
    USE(FOCUS, 0, OBJECT),
    USE(TAP, 0, OBJECT),
    USE(EXPECT, 0, OBJECT),
    USE(ITEMS, 0, OBJECT),
    USE(PERFORM, 1, OBJECT),
    USE(INPUT, 0, INPUT),
    USE(FOLLOW, 0, INPUT),
    USE(DRAG, 0, INPUT),
    USE(ON, 0, INPUT),
    USE(WHEN, 0, STATE),
    USE(WHEN, 2, MODE),
    USE(SET, 0, MODE),
    USE(MORF, 1, MODE),
    USE(BIND, ALL_THE_REST, MODE),
    USE(FOLLOW, ALL_THE_REST, MODE),
    USE(PRESSED, 0, MODE),
    USE(HOVERED, 0, MODE),
    USE(FOCUSED, 0, MODE),
    USE(EDITING, 0, MODE),
    USE(DISABLED, 0, MODE),
    USE(THEN, 0, ACTION),
    USE(PLAY, 0, ACTION),
    USE(REQUEST, 0, ACTION),
    USE(STOP, 0, ACTION),
    USE(SEEK, 0, ACTION),
    USE(PLAYING, 0, ACTION),
    USE(END, 0, ACTION),
    USE(PERFORM, 0, ACTION),
    USE(FONT, 0, FONT),
    USE(TEX, 0, TEXTURE),
    USE(PALETTE, 0, TEXTURE),
    USE(CEL, 0, TEXTURE),
    USE(CLIPS, 0, FLIPBOOK),
    USE(CLIP, ALL_THE_REST, CLIP),
    USE(SIGNAL, 0, SIGNAL),
    USE(LAYER, 0, LAYER),
    USE(CALL, 0, CALL),
    USE(RAISE, 0, CALL),
    USE(LOWER, 0, CALL),
    USE(INCLUDE, 0, PATH),
    USE(REFTRI, 0, PATH),
    USE(FROM, 0, PATH),
    USE(PICTURE, 0, PATH),
    USE(FONT, 1, PATH),
    USE(TEXTURE, 1, PATH),
    USE(TEXTURES, 1, PATH),
    USE(LANGUAGE, 1, PATH),
    USE(CHUNK, 1, PATH),
    USE(FALLBACK, ALL_THE_REST, PATH),
    USE(STRING, 0, TEXT),
    USE(TEXT, 0, TEXT),
    USE(GLYPHS, 0, TEXT),
#undef USE
};

/* A word that can stand only in `home` or `other_home` ends any block that was left open. */
static const struct statement {
    script_token_kind_t word, closer, home, other_home;
} STATEMENTS[] = {
    {TOK_OBJ, 0, TOK_OBJ, TOK_TOP},
    {TOK_USE, 0, TOK_OBJ, TOK_TOP},
    {TOK_STATUS, TOK_ENDSTAT, TOK_TOP, 0},
    {TOK_MODE, TOK_ENDMODE, TOK_OBJ, TOK_STATUS},
    {TOK_ACTION, TOK_ACTEND, TOK_TOP, 0},
    {TOK_TRACK, TOK_TREND, TOK_ACTION, 0},
    {TOK_INPUT, TOK_ENDINPUT, TOK_TOP, 0},
    {TOK_BIND, 0, TOK_INPUT, 0},
    {TOK_FLIPBOOK, TOK_ENDBOOK, TOK_TOP, 0},
    {TOK_CLIP, TOK_ENDCLIP, TOK_FLIPBOOK, 0},
    {TOK_TEST, TOK_ENDTEST, TOK_TOP, 0},
    {TOK_COMPONENT, TOK_ENDCOMPONENT, TOK_TOP, 0},
    {TOK_ON, TOK_ENDON, TOK_OBJ, TOK_TOP},
    {TOK_FONT, 0, TOK_TOP, 0},
    {TOK_TEXTURE, 0, TOK_TOP, 0},
    {TOK_TEXTURES, 0, TOK_TOP, 0},
    {TOK_LANGUAGE, 0, TOK_TOP, 0},
    {TOK_FOR, TOK_ENDFOR, ANYWHERE, 0},
    {TOK_CONST, 0, ANYWHERE, 0},
};

struct marker {
    struct arena *arena;
    struct transcript *transcript;
    LIST(struct symbol *) blocks; /* those of this transcript that are open */
    struct symbol *latest;        /* the statement whose heading is being read, or NULL */
    const struct symbol *bind;    /* the latest */
    script_token_kind_t word;
    int operands;
    unsigned sums; /* parentheses that are open in a `$(` */
    bool in_color;
};

static const struct symbol *open_block(const struct marker *marker)
{
    return marker->blocks.count ? marker->blocks.at[marker->blocks.count - 1]
                                : marker->transcript->outer;
}

static script_token_kind_t latest_word(const struct marker *marker)
{
    return marker->latest ? marker->latest->first->node.kind : TOK_TOP;
}

static struct symbol *add_symbol(struct marker *marker, const struct token *first)
{
    struct symbol *symbol = NEW(marker->arena, struct symbol, 1);
    *symbol = (struct symbol){.transcript = marker->transcript,
                              .first = first,
                              .last = first,
                              .parent = open_block(marker)};
    return *APPEND(marker->arena, marker->transcript->symbols) = symbol;
}

/* Nesting beyond what the compiler takes is left flat, so that the outline stays shallow. */
static void push_block(struct marker *marker, struct symbol *block)
{
    if (marker->blocks.count < (size_t)2 * MAX_NESTING)
        *APPEND(marker->arena, marker->blocks) = block;
}

static void pop_blocks(struct marker *marker, size_t count, const struct token *last)
{
    while (marker->blocks.count > count)
        marker->blocks.at[--marker->blocks.count]->last = last;
}

static const struct statement *statement_of(script_token_kind_t word)
{
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (STATEMENTS[i].word == word)
            return &STATEMENTS[i];
    }
    return NULL;
}

/* A body is closed by 0. */
static void close_block(struct marker *marker, const struct token *token,
                        script_token_kind_t closer)
{
    for (size_t i = marker->blocks.count; i-- > 0;) {
        if (statement_of(marker->blocks.at[i]->first->node.kind)->closer == closer) {
            pop_blocks(marker, i, token);
            return;
        }
    }
}

/* Four of the words also have a use inside other statements. */
static bool begins_statement(const struct marker *marker, script_token_kind_t word)
{
    script_token_kind_t holder = holder_of(open_block(marker));
    if (word == TOK_INPUT)
        return holder != TOK_TEST && holder != TOK_ON;
    if (word == TOK_CLIP)
        return holder == TOK_FLIPBOOK || holder == TOK_CLIP;
    if (word == TOK_FONT)
        return holder == TOK_TOP;
    return word != TOK_ON ||
           (marker->word != TOK_CULL && marker->word != TOK_MASK && marker->word != TOK_MIRROR);
}

static void begin_statement(struct marker *marker, const struct token *token,
                            const struct statement *statement)
{
    while (statement->home && marker->blocks.count) {
        script_token_kind_t holder = holder_of(open_block(marker));
        if (holder == statement->home || holder == statement->other_home || holder == TOK_TOP)
            break;
        pop_blocks(marker, marker->blocks.count - 1, token - 1);
    }
    marker->latest = add_symbol(marker, token);
    if (statement->word == TOK_BIND)
        marker->bind = marker->latest;
    bool is_imported = token[1].node.kind && token[2].node.kind == TOK_FROM;
    if (statement->closer && !is_imported)
        push_block(marker, marker->latest);
}

/* A window that scrolls has an input with its own name. */
static void declare_scroll_input(struct marker *marker)
{
    const struct symbol *window = open_block(marker);
    if (!window || window->role != ROLE_OBJECT || window->transcript != marker->transcript)
        return;
    struct symbol *input = add_symbol(marker, window->first);
    input->role = ROLE_INPUT;
    input->last = input->name = window->name;
}

static void mark_keyword(struct marker *marker, const struct token *token)
{
    script_token_kind_t word = token->node.kind;
    const struct statement *statement = statement_of(word);
    if (word <= TOK_LAST_OPENER || word == TOK_SCREEN || word == TOK_CHUNK)
        marker->latest = NULL;
    if (word <= TOK_LAST_CLOSER)
        close_block(marker, token, word);
    else if (statement && begins_statement(marker, word))
        begin_statement(marker, token, statement);
    else if (word == TOK_SCROLL)
        declare_scroll_input(marker);
    marker->sums = 0;
    marker->in_color = false;
    if (marker->word == TOK_DRAG && (word == TOK_X || word == TOK_Y || word == TOK_AROUND) &&
        !marker->operands)
        return;
    marker->word = word;
    marker->operands = 0;
}

static bool is_operand(script_token_kind_t kind)
{
    return kind >= TOK_NUMBER && kind <= TOK_EXPRESSION;
}

static void mark_brace(struct marker *marker, const struct token *token)
{
    if (token->node.kind == TOK_BRACE) {
        marker->in_color = is_operand(token[1].node.kind) ||
                           (latest_word(marker) != TOK_OBJ && latest_word(marker) != TOK_USE);
        if (marker->in_color)
            return;
        marker->latest->has_body = true;
        push_block(marker, marker->latest);
    } else if (marker->in_color) {
        marker->in_color = false;
        return;
    } else {
        close_block(marker, token, 0);
    }
    marker->latest = NULL;
    marker->word = TOK_TOP;
}

static const struct slot *next_slot(const struct marker *marker)
{
    static const struct slot none = {0};
    script_token_kind_t holder = holder_of(open_block(marker));
    for (const struct slot *slot = SLOTS; slot < SLOTS + COUNT_OF(SLOTS); slot++) {
        if (slot->word == marker->word && (!slot->holder || slot->holder == holder) &&
            (slot->operand == marker->operands || slot->operand == ALL_THE_REST))
            return slot;
    }
    return &none;
}

static const struct symbol *subject_here(const struct marker *marker)
{
    if (latest_word(marker) == TOK_USE)
        return marker->latest;
    if (marker->word == TOK_BIND)
        return marker->bind;
    const struct symbol *block = open_block(marker);
    while (block && (block->first->node.kind == TOK_FOR || block->first->node.kind == TOK_MODE))
        block = block->parent;
    return block;
}

static void declare(struct marker *marker, struct symbol *symbol, struct token *name,
                    enum role role)
{
    symbol->role = role;
    symbol->last = symbol->name = name;
    symbol->subject = subject_here(marker);
    name->declares = symbol;
}

static void mark_operand(struct marker *marker, struct token *token)
{
    script_token_kind_t kind = token->node.kind, word = latest_word(marker);
    const struct slot *slot = next_slot(marker);
    bool is_name = kind == TOK_NAME || kind == TOK_CONSTANT || kind == TOK_IDENTIFIER;
    token->role = slot->role;
    if (marker->word == TOK_TEXTURES && !marker->operands && !is_operand(token[1].node.kind))
        token->role = ROLE_PATH;
    else if (is_name && slot->declares && marker->latest)
        declare(marker, marker->latest, token, slot->role);
    else if (kind == TOK_IDENTIFIER && word == TOK_COMPONENT)
        declare(marker, add_symbol(marker, token), token, ROLE_CONSTANT);
    else if (kind == TOK_IDENTIFIER)
        token->role = ROLE_PARAMETER;
    else if (marker->operands && token[-1].role == ROLE_PARAMETER)
        token->role = ROLE_ARGUMENT;
    else if (kind == TOK_NAME && slot->role >= ROLE_SIGNAL && slot->role <= ROLE_CALL)
        declare(marker, add_symbol(marker, token - 1), token, slot->role);
    else if (is_name && !marker->operands && marker->latest && marker->latest->first == token - 1 &&
             slot->role == ROLE_OBJECT)
        marker->latest->name = token;
    marker->operands++;
}

/* The scanner takes a bare name only when the parser asks for one, as it does not in recovery. */
static void restore_bare_name(struct marker *marker, struct node *word)
{
    bool is_declared = marker->word == TOK_MODE && word->kind >= TOK_FIRST_KEYWORD;
    if ((word->kind != TOK_WORD && !is_declared) || next_slot(marker)->role != ROLE_MODE)
        return;
    word->kind = TOK_NAME;
    word->text = arena_copy(marker->arena, word->origin->source->text + word->offset, word->length);
}

static void mark_token(struct marker *marker, struct token *token)
{
    restore_bare_name(marker, &token->node);
    script_token_kind_t kind = token->node.kind;
    if (kind >= TOK_FIRST_KEYWORD)
        mark_keyword(marker, token);
    else if (kind == TOK_BRACE || kind == TOK_CLOSE_BRACE || kind == TOK_END_OF_BODY)
        mark_brace(marker, token);
    else if (marker->sums && kind == TOK_IDENTIFIER && token[1].node.kind != TOK_PAREN)
        token->role = ROLE_CONSTANT;
    else if (!marker->sums && is_operand(kind))
        mark_operand(marker, token);
    marker->sums += kind == TOK_EXPRESSION || (marker->sums && kind == TOK_PAREN);
    marker->sums -= marker->sums && kind == TOK_CLOSE;

    if (marker->latest)
        marker->latest->last = token;
    if (latest_word(marker) == TOK_CONST && marker->operands > 1 && !marker->sums &&
        !marker->in_color)
        marker->latest = NULL;
    const struct slot *slot = next_slot(marker);
    token->next_role = token->role == ROLE_PARAMETER ? ROLE_ARGUMENT
                       : slot->declares              ? ROLE_NEW
                                                     : slot->role;
    token->block = open_block(marker);
    token->subject = subject_here(marker);
    token->leaves_sum_open = marker->sums;
}

/* The tokens are followed by one of kind 0, so that looking ahead needs no test. */
void transcript_mark(struct arena *arena, struct transcript *transcript)
{
    struct marker marker = {.arena = arena, .transcript = transcript, .word = TOK_TOP};
    EACH (token, transcript->tokens)
        mark_token(&marker, token);
    if (marker.blocks.count)
        pop_blocks(&marker, 0, &transcript->tokens.at[transcript->tokens.count - 1]);
}
