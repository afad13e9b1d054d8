/* For QEMU's mps2-an386 and microbit. The three sizes come from the command line. */
ENTRY(reset)

MEMORY
{
    flash (rx) : ORIGIN = 0, LENGTH = FLASH_SIZE
    ram (rw) : ORIGIN = 0x20000000, LENGTH = RAM_SIZE
}

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > flash

    /* Lowest, so that an overflow faults and spoils nothing. */
    .stack (NOLOAD) : { stack_start = .; . += STACK_SIZE; stack_end = .; } > ram
    .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > ram AT > flash
    data_in_flash = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
