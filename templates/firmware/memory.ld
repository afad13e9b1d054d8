/* QEMU's mps2-an386, held to the sizes of a small part. Put your own part's addresses here. */
MEMORY
{
    flash (rx) : ORIGIN = 0, LENGTH = 128K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 20K
}

ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text* .rodata*) . = ALIGN(4); } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash

    /* `morf size` says how much stack a script needs. */
    .stack (NOLOAD) : { . += 6K; stack_top = .; } > ram
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    .bss (NOLOAD) : { bss_start = .; *(.bss* COMMON) bss_end = .; } > ram
    data_in_flash = LOADADDR(.data);
}
