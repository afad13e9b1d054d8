/* Private: the fonts of a bank, for generated code. */
#ifndef MORF_BANK_FONT_H
#define MORF_BANK_FONT_H

#include "morf_bank.h"
#include "morf_font.h"

MORF_BEGIN_DECLS

/* Whether the bank's first fonts are sound, and have these headers. Unless `fonts` is NULL, it is
 * filled in as far as they do. */
bool morf__bank_fonts(const morf_bank *bank, const morf__font *const *headers, size_t count,
                      const morf__font **fonts);

MORF_END_DECLS

#endif
