/* A bank, as it is and then with its length and checksum put right, so that the fuzzer gets past
 * them. One that opens is read through. */
#include <stdlib.h>
#include <string.h>

#include "bank/bank.h"
#include "morf_bank_format.h"
#include "support/bank_tour.h"

static void try_bank(const uint8_t *bytes, size_t size)
{
    morf_bank bank;
    bool opened = morf_bank_open(&bank, bytes, size) == MORF_BANK_OK;
    if (bank_tour(&bank) != 0 && !opened)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *memory;
    if (posix_memalign(&memory, MORF_BANK_ALIGNMENT, size))
        abort();
    uint8_t *bytes = memcpy(memory, data, size);
    try_bank(bytes, size);
    if (size >= MORF__HEAD_SIZE) {
        bank_seal(bytes, size);
        try_bank(bytes, size);
    }
    free(bytes);
    return 0;
}
