@ The lens's loops in NEON; blend.rs has the contracts and the portable twins.

.fpu neon

@ Blends the far tones into the near ones, and takes the far ramp where the near texel is sky.
.macro blend tone, ramp, far_tone, far_ramp, part
    vshll.u8 q12, \tone, #8
    vmlsl.u8 q12, \tone, \part
    vmlal.u8 q12, \far_tone, \part
    vceq.i8 \tone, \tone, #0
    vbit \ramp, \far_ramp, \tone
    vshrn.u16 \tone, q12, #8
.endm

.if ACROSS == 0

@ In:  r0 = the near and far rows of the even columns, then of the odd ones,
@      r1 = their parts, a byte each, r2 = the first tone, r3 = how many groups (not 0).

    push {r4-r6, lr}
    vdup.8 d30, r1
    lsr r1, r1, #8
    vdup.8 d31, r1
    ldm r0, {r4-r6, lr}
    add r12, r2, #512
1:
    vld4.8 {d0-d3}, [r4]!           @ ramps and tones of the even columns, then of the odd
    vld4.8 {d4-d7}, [r5]!
    vld4.8 {d16-d19}, [r6]!
    vld4.8 {d20-d23}, [lr]!
    vmov q1, q9
    blend d1, d0, d5, d4, d30
    blend d3, d2, d23, d22, d31
    subs r3, r3, #1
    vst2.8 {d1, d3}, [r2]!
    vst2.8 {d0, d2}, [r12]!
    bne 1b
    pop {r4-r6, pc}

.else

@ In:  r0 = the columns, r1 = the first place, r2 = the stride, r3 = the pixels,
@      [sp] = how many groups of eight (not 0).

    push {r4-r6, lr}
    ldr r6, [sp, #16]
    vpush {d8-d15}
    ldm r2!, {r4, r5}               @ the step and its fraction bits
    vld2.16 {d8[], d9[]}, [r2]!     @ the lean and the steepness
    vld1.8 {d10[]}, [r2]            @ the levels
    vmov.i8 d11, #0x80
    adr r12, 2f
    vld1.32 {q8, q9}, [r12]
    vdup.32 q13, r4
    vdup.32 q6, r1
    vdup.32 q7, r1
    vmla.i32 q6, q8, q13            @ the eight places
    vmla.i32 q7, q9, q13
    vshl.i32 q13, q13, #3
    rsb r12, r5, #16
    vdup.32 q14, r12
    vmov.i16 q15, #0x8000
1:
    lsr r12, r1, r5                 @ the window's first column
    add r1, r1, r4, lsl #3
    vshl.u32 q8, q6, q14
    vshl.u32 q9, q7, q14
    vdup.8 d22, r12
    add r12, r0, r12
    vld1.8 {d0-d3}, [r12]           @ its tones
    add r12, r12, #512
    vld1.8 {d4-d7}, [r12]           @ its ramps
    vuzp.16 q8, q9                  @ fractions and columns
    vadd.i32 q6, q6, q13
    vadd.i32 q7, q7, q13

    vshl.i16 q10, q9, #15           @ the lean goes the other way after an odd column
    veor q8, q8, q15
    vshr.s16 q10, q10, #15
    veor d20, d20, d8
    veor d21, d21, d8
    vqadd.s16 q8, q8, q10
    vmovn.i16 d18, q9
    vqdmulh.s16 d16, d16, d9
    vqdmulh.s16 d17, d17, d9
    vsub.i8 d18, d18, d22
    vqmovn.s16 d16, q8              @ the weights
    vcge.s8 d17, d16, #0            @ where the next column is the nearer
    vmvn d19, d17
    veor d16, d16, d17
    vsub.i8 d17, d18, d17           @ the nearer column, and the further
    vsub.i8 d19, d18, d19
    veor d16, d16, d11              @ the further one's part

    vtbl.8 d20, {d0-d3}, d17
    vtbl.8 d22, {d0-d3}, d19
    vtbl.8 d21, {d4-d7}, d17
    vtbl.8 d23, {d4-d7}, d19
    blend d20, d21, d22, d23, d16
    vmull.u8 q12, d20, d10
    vaddw.u8 q12, q12, d20
    vshrn.u16 d20, q12, #8          @ the levels
    vtst.8 d22, d20, d20
    vadd.i8 d20, d20, d21
    vand d20, d20, d22
    subs r6, r6, #1
    vst1.8 {d20}, [r3]!
    bne 1b
    vpop {d8-d15}
    pop {r4-r6, pc}
2:
    .word 0, 1, 2, 3, 4, 5, 6, 7

.endif

.purgem blend
