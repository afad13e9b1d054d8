ENTRY(reset)
SECTIONS {
    .text 0 : { KEEP(*(.vectors)) *(.text* .rodata*) }
    .bss 0x20000000 : { bss_start = .; *(.bss* COMMON) bss_end = .; }
    stack_top = bss_end + 4096;
    /DISCARD/ : { *(.ARM.exidx*) }
}
PROVIDE(__aeabi_memcpy = memcpy);
PROVIDE(__aeabi_memcpy4 = memcpy);
PROVIDE(__aeabi_memcpy8 = memcpy);
PROVIDE(__aeabi_memclr = clear_bytes);
PROVIDE(__aeabi_memclr4 = clear_bytes);
PROVIDE(__aeabi_memclr8 = clear_bytes);
