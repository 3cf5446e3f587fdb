@ The quick pass on the ARM; open_ground.rs has the contract and the portable twin.
@
@ In:  r0 = squads of 32 walkers, r1 = a word of flags for each, r2 = their number, r3 = a Ground.
@
@ r1 dice    r2 both widths    r3, r4 the starts along x and y    r5 the map    r6 Dice::GOLDEN
@ r7 flags   r8-r11 walkers    r12, lr scratch

.macro cross walker
    eor r12, r1, r1, lsr #15
    mul r12, r12, r6
    add r1, r1, r6
    eor r12, r12, r12, lsr #15
    mul r12, r12, r6
    eor r12, r12, r12, lsr #16
    smlabb lr, r12, r2, r3          @ each step, in the upper half
    smlatt r12, r12, r2, r4
    bfc r12, #0, #16
    add r12, r12, lr, asr #16
    uxtb lr, \walker, ror #8        @ the block's column
    add lr, r5, lr, lsl #7
    ldrb lr, [lr, \walker, lsr #24] @ 1 if the block is open
    orr r7, lr, r7, lsl #1
    mla \walker, r12, lr, \walker
.endm

    cmp r2, #0
    bxeq lr
    push {r4-r11, lr}
    push {r1, r2}
    ldm r3, {r1-r6}

.Lsquad:
.rept 32 / 4
    ldm r0, {r8-r11}
    cross r8
    cross r9
    cross r10
    cross r11
    stm r0!, {r8-r11}
.endr
    ldm sp, {r8, r9}
    str r7, [r8], #4
    subs r9, r9, #1
    stm sp, {r8, r9}
    bne .Lsquad

    add sp, sp, #8
    pop {r4-r11, pc}

.purgem cross
