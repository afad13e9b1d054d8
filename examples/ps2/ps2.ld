/* One segment, just above the kernel's megabyte. */
ENTRY(_start)

PHDRS { program PT_LOAD; }

SECTIONS
{
    . = 0x00100000;
    .text : { KEEP(*(.text.start)) *(.text .text.*) } :program
    .rodata : ALIGN(128) { *(.rodata .rodata.*) }
    .data : ALIGN(128) { *(.data .data.*) }
    .bss : ALIGN(128) {
        bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(16);
        bss_end = .;
    }
    /DISCARD/ : { *(.MIPS.abiflags .reginfo .MIPS.options .note* .eh_frame .comment .pdr) }
}
