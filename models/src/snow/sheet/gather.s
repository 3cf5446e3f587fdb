@ A column's new vapour in NEON; dense.rs has the contract and the portable twin.
@
@ In:  r0 = the lanes, r1 = the rhombus above the first cell,
@      r2 = k with 31 fraction bits, if SCALED.
@
@ The last lane of q14 carries the last rhombus from one chunk to the next.

.fpu neon

@ q0-q3 = q0-q3 op q8-q11.
.macro each op
    \op q0, q0, q8
    \op q1, q1, q9
    \op q2, q2, q10
    \op q3, q3, q11
.endm

    push {r4-r6, lr}
    vpush {d8-d15}
    vdup.32 q14, r1
.if SCALED
    vdup.32 q15, r2
.endif
    ldm r0, {r1-r6}
    add r12, r3, #4
1:
    vldmia r4!, {q0-q3}             @ the shares to the west and the east
    vldmia r5!, {q8-q11}
    vldmia r2!, {q12-q13}           @ the weights
    each vadd.i32
    vldmia r12!, {q8-q11}           @ the column's own a row further down, and here
    vldmia r3!, {q4-q7}
    each vadd.i32

    vadd.i32 q8, q0, q4             @ the rhombi, and those a row further up
    vadd.i32 q9, q1, q5
    vadd.i32 q10, q2, q6
    vext.32 q0, q14, q8, #3
    vadd.i32 q14, q3, q7
    vext.32 q1, q8, q9, #3
    vext.32 q2, q9, q10, #3
    vext.32 q3, q10, q14, #3
    vadd.i32 q0, q0, q8
    vadd.i32 q1, q1, q9
    vadd.i32 q2, q2, q10
    vadd.i32 q3, q3, q14

    vmovl.u16 q8, d24
    vmovl.u16 q9, d25
    vmovl.u16 q10, d26
    vmovl.u16 q11, d27
    vmls.i32 q0, q4, q8             @ the gains
    vmls.i32 q1, q5, q9
    vmls.i32 q2, q6, q10
    vmls.i32 q3, q7, q11
.if SCALED
.irp gain, q0, q1, q2, q3
    vqrdmulh.s32 \gain, \gain, q15
.endr
.endif
.irp weight, q8, q9, q10, q11       @ a weight of 0 gains nothing
    vtst.32 \weight, \weight, \weight
.endr
    each vand
    vldmia r1, {q8-q11}
    subs r6, r6, #16
    each vadd.i32
    vstmia r1!, {q0-q3}
    bne 1b
    vpop {d8-d15}
    pop {r4-r6, pc}

.purgem each
