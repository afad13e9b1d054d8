#include "parse/building.h"

struct node *new_node(struct parser *parser, const struct node *place, script_token_kind_t kind)
{
    struct node *node = node_new(parser->diag->arena, parser->tree);
    *node =
        (struct node){kind, place->line, place->offset, place->length, place->origin, .next = node};
    return node;
}

struct node *retag(struct node *node, script_token_kind_t kind)
{
    node->kind = kind;
    return node;
}

struct node *stretch(struct parser *parser, struct node *node)
{
    node->length = parser->token.offset + parser->token.length - node->offset;
    return node;
}

struct node *join(struct node *front, struct node *back)
{
    if (!front || !back)
        return front ? front : back;
    struct node *first = front->next;
    front->next = back->next;
    back->next = first;
    return back;
}

struct node *first_of(struct node *list)
{
    struct node *first = list ? list->next : NULL;
    if (list)
        list->next = NULL;
    return first;
}

struct node *adopt(struct node *const *lists, size_t count)
{
    struct node *children = NULL, **end = &lists[0]->children;
    for (size_t i = 1; i < count; i++)
        children = join(children, lists[i]);
    while (*end)
        end = &(*end)->next;
    *end = first_of(children);
    return lists[0];
}

void parser_nest(struct parser *parser, unsigned *depth, const struct node *opener)
{
    if (*depth < MAX_NESTING) {
        ++*depth;
        return;
    }
    diag_error(parser->diag, node_location(opener), "`%s` is nested deeper than the limit of %d",
               token_name(opener->kind), MAX_NESTING);
    parser->gave_up = true;
}

struct node *open_for(struct parser *parser, struct node *loop, struct node *variable,
                      struct node *rounds)
{
    parser_nest(parser, &parser->nesting.fors, loop);
    struct node *weight = new_node(parser, loop, TOK_COMPUTED);
    weight->number = (double)(parser->weight - parser->token.length);
    return NODE(loop, weight, variable, rounds);
}

struct node *end_for(struct parser *parser, struct node *loop, struct node *body)
{
    parser->nesting.fors--;
    loop->children->number = (double)parser->weight - loop->children->number;
    return NODE(loop, NODE(new_node(parser, loop, TOK_BODY), body));
}

struct node *start_weighing(struct parser *parser, struct node *word)
{
    struct node *weight = new_node(parser, word, TOK_COMPUTED);
    weight->number = (double)(parser->weight - parser->token.length);
    return NODE(word, weight);
}

struct node *end_weighing(struct parser *parser, struct node *node)
{
    node->children->number = (double)parser->weight - node->children->number;
    return node;
}

struct node *new_parameter(struct parser *parser, struct node *name, struct node *value)
{
    return NODE(new_node(parser, name, TOK_PARAMETER), name, value);
}

struct node *end_component(struct parser *parser, struct node *head, struct node *statements)
{
    return end_weighing(parser, NODE(head, NODE(new_node(parser, head, TOK_BODY), statements)));
}

struct node *open_if(struct parser *parser, struct node *head)
{
    parser_nest(parser, &parser->nesting.ifs, head);
    return head;
}

struct node *end_if(struct parser *parser, struct node *head, struct node *kept,
                    struct node *otherwise)
{
    parser->nesting.ifs--;
    return NODE(head, NODE(new_node(parser, head, TOK_BODY), kept),
                NODE(new_node(parser, head, TOK_BODY), otherwise));
}

struct node *open_body(struct parser *parser, struct node *brace)
{
    const struct node *object = parser->latest[TOK_OBJ], *use = parser->latest[TOK_USE];
    const struct node *opener = !object || (use && use->offset > object->offset) ? use : object;
    parser_nest(parser, &parser->nesting.bodies, opener);
    parser->bodies[parser->nesting.bodies - 1] = opener;
    parser->in_color = false;
    return retag(brace, TOK_BODY);
}

struct node *end_body(struct parser *parser, struct node *body, struct node *members)
{
    parser->nesting.bodies--;
    return NODE(body, members);
}

struct node *new_include(struct parser *parser, struct node *line, script_token_kind_t holder)
{
    struct inclusion *inclusion = NEW(parser->diag->arena, struct inclusion, 1);
    *inclusion = (struct inclusion){line->children, holder, parser->nesting};
    parser_nest(parser, &inclusion->nesting.includes, line);
    if (parser->gave_up)
        return NULL;
    line->inclusion = inclusion;
    return line;
}

struct node *new_function(struct parser *parser, struct node *name, struct node *arguments)
{
    return NODE(new_node(parser, name, TOK_FUNCTION), name, arguments);
}
