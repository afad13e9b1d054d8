/* `morf import`. */
#include <string.h>

#include "cli/commands.h"
#include "host/output.h"
#include "lottie/lottie.h"

void import_lottie(struct diag *diag, const struct arguments *arguments)
{
    const char *name = arguments->given[OPTION_NAME];
    struct lottie_request request = {.path = arguments->operand,
                                     .component =
                                         name ? name : lottie_stem(diag->arena, arguments->operand),
                                     .is_lenient = arguments->given[OPTION_LENIENT]};
    const char *script = lottie_script(diag, &request);
    if (!script)
        return;
    struct output file = {arguments->given[OPTION_OUTPUT], script, strlen(script), .is_text = true};
    output_write(diag, &file, 1);
}
