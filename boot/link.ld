/* A program's memory layout. aarch32-rt includes it as memory.x.
 *
 * Regions are whole 1 MiB sections, so that the MMU gives each its own rights. The first MiB stays
 * unmapped, to catch null pointers, and the eighth unused: the preloader's stack and heap are there.
 */

/* SDRAM starts at 0 on the DE1-SoC. Programs for other machines define _sdram_base. */
_ram = DEFINED(_sdram_base) ? _sdram_base : 0;

EXTERN(FRAZIL_DEFAULT_PLATFORM);
PROVIDE(FRAZIL_PLATFORM = FRAZIL_DEFAULT_PLATFORM);

MEMORY {
    IMAGE     : ORIGIN = _ram + 1M,  LENGTH = 5M
    STACK_RAM : ORIGIN = _ram + 8M,  LENGTH = 1M
    BLACK_BOX : ORIGIN = _ram + 9M,  LENGTH = 1M
    VARIABLES : ORIGIN = _ram + 16M, LENGTH = 240M
}

REGION_ALIAS("VECTORS", IMAGE);
REGION_ALIAS("CODE", IMAGE);
REGION_ALIAS("DATA", VARIABLES);
REGION_ALIAS("STACKS", STACK_RAM);

_image_start = ORIGIN(IMAGE);
_image_end = ORIGIN(IMAGE) + LENGTH(IMAGE);
_stack_section = ORIGIN(STACK_RAM);
_black_box = ORIGIN(BLACK_BOX);
_variables_start = ORIGIN(VARIABLES);

SECTIONS {
    .note.gnu.build-id : ALIGN(4) {
        _build_note_start = .;
        KEEP(*(.note.gnu.build-id))
        _build_note_end = .;
    } > IMAGE
} INSERT AFTER .rodata;

/* Sizes are for each core, and the lowest quarter of each is its guard. Interrupts run on the
 * system stack, and the hypervisor and FIQ modes are never entered. */
_num_cores = 2;
_stack_alignment = 4K;
_sys_stack_size = 384K;
_abt_stack_size = 32K;
_und_stack_size = 32K;
_svc_stack_size = 32K;
_irq_stack_size = 0;
_fiq_stack_size = 0;
_hyp_stack_size = 0;
