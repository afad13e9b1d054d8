/* The program of test_hits.py. */
#include <stdio.h>
#include <stdlib.h>

#include "it.h"
#include "support/random.h"

static const struct {
    int parent;
    bool takes, is_window;
    int pri;
} facts[IT_OBJECTS] = {
#include "facts.h"
};

static it_layout it;

/* For a window inside a turned one, NAME_contains goes by that one's bounds alone. */
static bool contains(int object, int32_t x, int32_t y)
{
    for (int at = object; at >= 0; at = facts[at].parent) {
        if ((at == object || facts[at].is_window) && !it_contains(&it, (unsigned)at, x, y))
            return false;
    }
    return true;
}

static int wanted_at(int32_t x, int32_t y)
{
    int found = MORF_NONE, best = -1;
    for (int object = 0; object < IT_OBJECTS; object++) {
        int taker = object;
        while (taker >= 0 && !facts[taker].takes)
            taker = facts[taker].parent;
        if (taker < 0)
            continue;
        int rank = facts[facts[taker].is_window ? object : taker].pri * IT_OBJECTS + taker;
        if (rank > best && contains(object, x, y)) {
            best = rank;
            found = taker;
        }
    }
    return found;
}

/* The two may round an edge differently. */
static bool is_wanted_near(int hit, int32_t x, int32_t y)
{
    for (int i = 0; i < 9; i++) {
        if (wanted_at(x + (i + 1) % 3 - 1, y + (i / 3 + 1) % 3 - 1) == hit)
            return true;
    }
    return false;
}

int main(int count, char **words)
{
    enum { STATES = 8, POINTS = 50 };
    uint32_t seed = count > 1 ? (uint32_t)strtoul(words[1], NULL, 10) : 0;
    int inexact = 0;
    it_init(&it);
    for (int state = 0; state < STATES; state++) {
        for (unsigned input = 0; input < IT_INPUTS; input++)
            it_set_input(&it, input, random_in(&seed, 0, 60));
        it_place(&it, MORF_FIXED(random_in(&seed, 0, 20)), MORF_FIXED(random_in(&seed, 0, 20)));
        for (int i = 0; i < POINTS; i++) {
            int32_t x = random_in(&seed, 1, 140), y = random_in(&seed, 1, 120);
            int hit = it_hit(&it, x, y), wanted = wanted_at(x, y);
            if (hit == wanted || (++inexact <= STATES * POINTS / 50 && is_wanted_near(hit, x, y)))
                continue;
            printf("in state %d, (%d, %d) goes to %d, not %d\n", state, x, y, hit, wanted);
            return 1;
        }
    }
    return 0;
}
