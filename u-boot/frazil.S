/*
 * What U-Boot's SPL leaves undone about resets (Cyclone V HPS manual, appendix A).
 * Linked into the SPL, which calls save_boot_params and spl_board_init by name.
 */

#include <linux/linkage.h>

	.equ WATCHDOG,          0xFFD02000
	.equ TIMEOUT_RANGE,     0x04
	.equ RESTART,           0x0C
	.equ RESTART_KEY,       0x76
	/* 2^(16 + 12) ticks of 25 MHz, which is 10.7 s, as the first period and the later ones. */
	.equ LONG_PERIOD,       0xCC

	.equ CLOCK_MANAGER,     0xFFD04000
	.equ BYPASS,            0x04
	.equ MAIN_QSPI,         0x54
	.equ MAIN_SDMMC,        0x58
	.equ PERIPHERAL_QSPI,   0x90
	.equ PERIPHERAL_SDMMC,  0x94
	.equ BOTH_PLLS,         (1 << 0) | (1 << 3)

	.equ RESET_MANAGER,     0xFFD05000
	.equ STATUS,            0x00
	.equ CONTROL,           0x04
	.equ REQUEST_WARM,      1 << 1
	.equ SELF_REFRESH,      1 << 4

	.equ SYSTEM_MANAGER,    0xFFD08000
	/* Hand-off word 6. The program reads the causes of its start here, and clears them. */
	.equ CAUSES,            0x98
	.equ PRELOADER_STATE,   0xC8
	.equ PRELOADER_VALID,   0x49535756
	.equ RAM_BOOT_ENABLE,   0xE0
	.equ RAM_BOOT_LENGTH,   0xE8
	.equ RAM_BOOT_ENTRY,    0xEC
	.equ RAM_BOOT_KEY,      0xAE9EFEBC

	.equ ON_CHIP_RAM,       0xFFFF0000
	/* Just above the largest preloader, and far below the ROM's own variables. */
	.equ DETOUR_OFFSET,     0xF000
	/* Where the block that the ROM points r0 at has its copy of the reset manager's status. */
	.equ SAVED_STATUS,      0x38

	.arm

/* The ROM erases the status, so its copy is added to CAUSES. Leaves the system manager in r1. */
.macro keep_causes
	ldr	r1, =RESET_MANAGER
	ldr	r2, [r1, #STATUS]
	/* After a debugger or another loader, r0 is no pointer. */
	ldr	r1, =ON_CHIP_RAM
	bic	r0, r0, #3
	cmp	r0, r1
	ldrhs	r3, [r0, #SAVED_STATUS]
	orrhs	r2, r2, r3
	ldr	r1, =SYSTEM_MANAGER
	ldr	r3, [r1, #CAUSES]
	orr	r2, r2, r3
	str	r2, [r1, #CAUSES]
.endm

/* The SPL's first instructions. It has no stack yet, and will soon put one over the ROM's block. */
ENTRY(save_boot_params)
	keep_causes
	/* The ROM promises one second, and a card may take that long just to start. */
	ldr	r1, =WATCHDOG
	mov	r2, #LONG_PERIOD
	str	r2, [r1, #TIMEOUT_RANGE]
	mov	r2, #RESTART_KEY
	str	r2, [r1, #RESTART]
	b	save_boot_params_ret
ENDPROC(save_boot_params)

/* Prepares the next warm reset, now that SDRAM works and the stack has left on-chip RAM. */
ENTRY(spl_board_init)
	adr	r0, detour
	adr	r1, detour_end
	ldr	r2, =ON_CHIP_RAM + DETOUR_OFFSET
1:	ldr	r3, [r0], #4
	str	r3, [r2], #4
	cmp	r0, r1
	blo	1b

	ldr	r1, =SYSTEM_MANAGER
	/* With no length, the ROM checks no CRC. */
	mov	r2, #0
	str	r2, [r1, #RAM_BOOT_LENGTH]
	mov	r2, #DETOUR_OFFSET
	str	r2, [r1, #RAM_BOOT_ENTRY]
	ldr	r2, =RAM_BOOT_KEY
	str	r2, [r1, #RAM_BOOT_ENABLE]

	/* SDRAM is to refresh itself through the reset, so that a crash record outlives it. */
	ldr	r1, =RESET_MANAGER
	ldr	r2, [r1, #CONTROL]
	orr	r2, r2, #SELF_REFRESH
	str	r2, [r1, #CONTROL]
	bx	lr
ENDPROC(spl_board_init)
	.ltorg

/*
 * A warm reset leaves the PLLs running, and with CSEL at 00 the ROM takes them for bypassed and
 * clocks the card too fast. So it is sent here, to put the flash clocks as a cold reset would, and
 * then to reset once more.
 */
detour:
	keep_causes
	mov	r2, #0
	str	r2, [r1, #RAM_BOOT_ENABLE]
	/* This copy of the preloader got as far as here, so the ROM need not move on to the next. */
	ldr	r2, =PRELOADER_VALID
	str	r2, [r1, #PRELOADER_STATE]

	ldr	r1, =CLOCK_MANAGER
	ldr	r2, [r1, #BYPASS]
	orr	r2, r2, #BOTH_PLLS
	str	r2, [r1, #BYPASS]
	dsb
	mov	r2, #3
	str	r2, [r1, #MAIN_QSPI]
	str	r2, [r1, #MAIN_SDMMC]
	mov	r2, #1
	str	r2, [r1, #PERIPHERAL_QSPI]
	str	r2, [r1, #PERIPHERAL_SDMMC]
	dsb

	ldr	r1, =RESET_MANAGER
	ldr	r2, [r1, #CONTROL]
	orr	r2, r2, #REQUEST_WARM
	str	r2, [r1, #CONTROL]
2:	b	2b
	.ltorg
detour_end:
