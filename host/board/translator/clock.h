// Counts a block's instructions in the translated code, and calls the board's hook only when there
// is more to do than that.

enum { INSTRUCTION_BYTES = 4 };

static void call_clock_hook(struct uc_struct *uc, uint64_t address, uint32_t bytes,
                            struct link *link) {
    CPUARMState *env = uc->cpu->env_ptr;
    widen_tlb(env, link->tlb_entries);
    env->regs[15] = address;
    link->time -= bytes / INSTRUCTION_BYTES;
    ((uc_cb_hookcode_t)clock_hook(uc)->callback)(uc, address, bytes, link);
    stop_if_asked(uc, 0);
}

static void inline_clock(TCGContext *s) {
    struct hook *hook = clock_hook(s->uc);
    // Before its first instruction, a block sets the PC, calls the hook and asks whether to stop.
    TCGOp *call = NULL, *first = QTAILQ_FIRST(&s->ops);
    for (; first->opc != INDEX_op_insn_start; first = QTAILQ_NEXT(first, link)) {
        if (calls(first, hook->callback)) call = first;
    }
    // Beside the profiler's hook, it is not called directly.
    if (!call) return;
    uint32_t address = constant_before(call, call->args[1]);
    uint32_t bytes = constant_before(call, call->args[2]);
    while (QTAILQ_FIRST(&s->ops) != first) tcg_op_remove(s, QTAILQ_FIRST(&s->ops));

    TCGLabel *look_closer = gen_new_label(s), *carry_on = gen_new_label(s);
    TCGOp *end = tcg_last_op(s);
    TCGv_ptr link = tcg_const_ptr(s, hook->user_data);
    TCGv_i64 time = tcg_temp_new_i64(s), other = tcg_temp_new_i64(s);
    tcg_gen_st_i32(s, tcg_const_i32(s, address + bytes), link, offsetof(struct link, block_end));
    tcg_gen_ld_i64(s, time, link, offsetof(struct link, time));
    tcg_gen_addi_i64(s, other, time, bytes / INSTRUCTION_BYTES);
    tcg_gen_st_i64(s, other, link, offsetof(struct link, time));
    tcg_gen_ld_i64(s, other, link, offsetof(struct link, watch));
    tcg_gen_brcond_i64(s, TCG_COND_GEU, time, other, look_closer);
    gen_set_label(s, carry_on);
    move_new_ops(s, end, first);

    gen_set_label(s, look_closer);
    TCGTemp *arguments[] = {
        tcgv_ptr_temp(s, tcg_const_ptr(s, s->uc)),
        tcgv_i64_temp(s, tcg_const_i64(s, address)),
        tcgv_i32_temp(s, tcg_const_i32(s, bytes)),
        tcgv_ptr_temp(s, tcg_const_ptr(s, hook->user_data)),
    };
    tcg_gen_callN(s, hook->callback, NULL, ARRAY_SIZE(arguments), arguments);
    *callee(tcg_last_op(s)) = (TCGArg)call_clock_hook;
    tcg_gen_br(s, carry_on);
}
