@ Sevenths, rounded down; dense.rs has the contract and the portable twin.
@
@ In:  r0 = vapour, each below 2^31, r1 = shares, r2 = how many chunks of 16 (not 0).
@
@ M = (2^33 - 1) / 7, so (M v + 2^30) / 2^33 is v/7 plus a little under 1/8: never a whole seventh.

.fpu neon

    movw r3, #0x9249
    movt r3, #0x4924
    vdup.32 q15, r3
1:
    vldmia r0!, {d0-d7}
    vqrdmulh.s32 q0, q0, q15
    vqrdmulh.s32 q1, q1, q15
    vqrdmulh.s32 q2, q2, q15
    vqrdmulh.s32 q3, q3, q15
    subs r2, r2, #1
    vshr.u32 q0, q0, #2
    vshr.u32 q1, q1, #2
    vshr.u32 q2, q2, #2
    vshr.u32 q3, q3, #2
    vstmia r1!, {d0-d7}
    bne 1b
    bx lr
