/* A body is another way to write what the top level can say, so the checker never sees one:
 *
 *     obj "a" empty {                 obj "a" empty
 *         x 1                         status "a"  mode rest  x 1  y 2  endmode
 *         obj "b" point {}                        mode up    y 0       endmode  endstat
 *         mode up  y 0  endmode       obj "b" point parent "a"
 *         follow "i" 0 up             status "b"  mode rest  endmode  endstat
 *         y 2                         follow "a" "i" 0 up
 *     }
 *
 * The status is a TOK_BODY. Other statements about the object get its name as their first child. */
#include "parse/passes.h"

struct unnester {
    struct diag *diag;
    struct tree *tree;
    struct node **end;         /* of the top level */
    const struct node *reftri; /* the latest in the text, or NULL */
};

/* A node that is in no list. */
static struct node *copy(struct unnester *unnester, const struct node *node)
{
    struct node *made = node_new(unnester->diag->arena, unnester->tree);
    *made = *node;
    made->next = NULL;
    return made;
}

static struct node *wrap(struct unnester *unnester, const struct node *place,
                         script_token_kind_t kind, struct node *children)
{
    struct node *made = copy(unnester, place);
    made->kind = kind;
    made->children = children;
    return made;
}

static void append(struct node ***end, struct node *node)
{
    **end = node;
    *end = &node->next;
    node->next = NULL;
}

/* Lines change places, so one that names a texture takes along the `reftri` that it stood under:
 * after the name comes a TOK_REFTRI, which is empty if there was none. */
static void place_line(struct unnester *unnester, struct node *line, struct node ***end)
{
    if (line->kind == TOK_REFTRI) {
        unnester->reftri = line;
        end = &unnester->end;
    } else if (line->kind == TOK_TEX || line->kind == TOK_PALETTE) {
        line->children->next =
            wrap(unnester, line, TOK_REFTRI, unnester->reftri ? unnester->reftri->children : NULL);
    }
    append(end, line);
}

static void place_lines(struct unnester *unnester, struct node *mode)
{
    struct node **end = &mode->children->next, *line = *end;
    *end = NULL;
    for (struct node *next; line; line = next) {
        next = line->next;
        place_line(unnester, line, &end);
    }
}

static bool is_about_object(const struct node *member)
{
    return member->kind == TOK_WHEN || member->kind == TOK_ON || member->kind == TOK_FOLLOW ||
           member->kind == TOK_DRAG || member->kind == TOK_SCROLL || member->kind == TOK_TOUCH ||
           member->kind == TOK_BLOCK;
}

static void unnest_object(struct unnester *unnester, struct node *object,
                          const struct node *parent);

static void unnest_body(struct unnester *unnester, struct node *body, const struct node *name)
{
    struct node *member = body->children, *rest = copy(unnester, name);
    rest->text = "rest";
    body->children = copy(unnester, name);
    struct node **modes = &body->children->next, **lines = &rest->next;
    append(&modes, wrap(unnester, body, TOK_MODE, rest));
    append(&unnester->end, body);
    for (struct node *next; member; member = next) {
        next = member->next;
        if (member->kind == TOK_OBJ) {
            unnest_object(unnester, member, name);
        } else if (member->kind == TOK_MODE) {
            place_lines(unnester, member);
            append(&modes, member);
        } else if (is_about_object(member)) {
            struct node *subject = copy(unnester, name);
            subject->next = member->children;
            member->children = subject;
            append(&unnester->end, member);
        } else {
            place_line(unnester, member, &lines);
        }
    }
}

static void unnest_object(struct unnester *unnester, struct node *object, const struct node *parent)
{
    const struct node *name = object->children;
    struct node **last = &object->children->next;
    for (; *last && (*last)->kind != TOK_BODY; last = &(*last)->next) {
        if (parent && (*last)->kind == TOK_PARENT) {
            diag_error(
                unnester->diag, node_location(*last),
                "an object in the body of \"%s\" has that as its parent, and cannot name one",
                parent->text);
            parent = NULL;
        }
    }
    struct node *body = *last;
    *last = parent ? wrap(unnester, object, TOK_PARENT, copy(unnester, parent)) : NULL;
    append(&unnester->end, object);
    if (body)
        unnest_body(unnester, body, name);
}

/* Outside bodies, a `reftri` may stand among declarations, modes or a mode's lines. */
static void follow_reftri(struct unnester *unnester, const struct node *node)
{
    if (node->kind == TOK_REFTRI)
        unnester->reftri = node;
    if (node->kind != TOK_STATUS && node->kind != TOK_MODE)
        return;
    for (const struct node *child = node->children; child; child = child->next)
        follow_reftri(unnester, child);
}

void unnest_bodies(struct diag *diag, struct tree *tree)
{
    struct unnester unnester = {.diag = diag, .tree = tree, .end = &tree->statements};
    for (struct node *node = tree->statements, *next; node; node = next) {
        next = node->next;
        if (node->kind == TOK_OBJ) {
            unnest_object(&unnester, node, NULL);
        } else {
            follow_reftri(&unnester, node);
            append(&unnester.end, node);
        }
    }
}
