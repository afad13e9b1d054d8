/* A script's names as parts of C identifiers. */
#ifndef GEN_MODEL_SPELLING_H
#define GEN_MODEL_SPELLING_H

#include "model/instance.h"

/* Part of an identifier, different for every name. It holds no "__" and does not start with '_',
 * so parts joined by "__" stay different too. A name of lower-case letters, digits and single inner
 * underscores is kept; any other has its odd characters as codes, and ends in '_'. */
const char *name_part(struct arena *arena, const char *name);

/* The same for a constant: a name that is kept goes to upper case. */
const char *name_upper(struct arena *arena, const char *name);

/* Either of those for each part of a member's name, with no indices: "icon_of_cell". */
typedef const char *word_speller(struct arena *arena, const char *name);
const char *spell_member(struct arena *arena, const struct members *members, const char *name,
                         word_speller *spell);

/* A name with its odd characters as codes. */
const char *with_codes(struct arena *arena, const char *name, bool may_start_with_digit);
const char *upper_case(struct arena *arena, const char *text);

/* Takes one character. A byte that is not UTF-8, as a file's name may have, gives a surrogate. */
int32_t take_character(const char **text);

#endif
