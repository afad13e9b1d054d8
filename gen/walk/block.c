/* Building the statements of a drawing plan. */
#include "walk/batch.h"

void block_add(struct batch *b, struct block *block, struct statement statement)
{
    struct term *terms[] = {statement.place, statement.value};
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        if (terms[i]) {
            batch_take_columns(terms[i]);
            block->uses |= terms[i]->uses;
        }
    }
    block->uses |= statement.body.uses;
    block->declares |= statement.kind == STATEMENT_DECLARE || statement.kind == STATEMENT_ROW;
    *APPEND(b->arena, block->statements) = statement;
}

void block_do(struct batch *b, struct block *block, struct term *call)
{
    block_add(b, block, (struct statement){.kind = STATEMENT_DO, .value = call});
}

void block_assign(struct batch *b, struct block *block, struct term *place, struct term *value)
{
    block_add(b, block,
              (struct statement){.kind = STATEMENT_ASSIGN, .place = place, .value = value});
}

struct term *block_declare(struct batch *b, struct block *block, const char *type, const char *name,
                           struct term *value)
{
    block_add(
        b, block,
        (struct statement){.kind = STATEMENT_DECLARE, .type = type, .name = name, .value = value});
    /* Inside a loop, a local may differ from turn to turn. */
    struct term *local = term_in(value ? value->shift : 0, term_name(b, name));
    local->uses = value && term_is_steady(value) ? 0 : USES_INDEX;
    return local;
}

void block_if(struct batch *b, struct block *block, struct term *condition, struct block body)
{
    if (term_is(condition, 1))
        block_join(b, block, body);
    else if (body.statements.count && !term_is(condition, 0))
        block_add(b, block,
                  (struct statement){.kind = STATEMENT_IF, .value = condition, .body = body});
}

void block_leave_if(struct batch *b, struct block *block, struct term *condition,
                    enum statement_kind how, struct term *value)
{
    struct block body = {0};
    block_add(b, &body, (struct statement){.kind = how, .value = value});
    block_if(b, block, condition, body);
}

void block_join(struct batch *b, struct block *block, struct block more)
{
    if (more.declares) {
        block_add(b, block, (struct statement){.kind = STATEMENT_SCOPE, .body = more});
        return;
    }
    EACH (statement, more.statements)
        *APPEND(b->arena, block->statements) = *statement;
    block->uses |= more.uses;
}
