// Counts a block's instructions in the translated code, and calls the board's hook only when there
// is more to do than that.

// The start of `Link`, in src/cpu/link.rs.
struct clock {
    uint64_t time;
    uint64_t watch;
    uint32_t block_end;
    bool is_tuned;
};

enum { INSTRUCTION_BYTES = 4 };

static void call_clock_hook(struct uc_struct *uc, uint64_t address, uint32_t bytes,
                            struct clock *clock) {
    struct hook *hook = uc->hook[UC_HOOK_BLOCK_IDX].head->data;
    CPUARMState *env = uc->cpu->env_ptr;
    env->regs[15] = address;
    clock->time -= bytes / INSTRUCTION_BYTES;
    ((uc_cb_hookcode_t)hook->callback)(uc, address, bytes, clock);
    stop_if_asked(uc, 0);
}

// The constant that `temp` was last given before `op`.
static TCGArg constant_before(TCGOp *op, TCGArg temp) {
    do op = QTAILQ_PREV(op, link);
    while (op->args[0] != temp);
    return op->args[1];
}

static void inline_clock(TCGContext *s, struct hook *hook) {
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
    TCGv_ptr clock = tcg_const_ptr(s, hook->user_data);
    TCGv_i64 time = tcg_temp_new_i64(s), other = tcg_temp_new_i64(s);
    tcg_gen_st_i32(s, tcg_const_i32(s, address + bytes), clock, offsetof(struct clock, block_end));
    tcg_gen_ld_i64(s, time, clock, offsetof(struct clock, time));
    tcg_gen_addi_i64(s, other, time, bytes / INSTRUCTION_BYTES);
    tcg_gen_st_i64(s, other, clock, offsetof(struct clock, time));
    tcg_gen_ld_i64(s, other, clock, offsetof(struct clock, watch));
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
