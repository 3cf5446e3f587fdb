// Does without a call what Unicorn needs one for only because it sets a flag: saturating and flagged
// arithmetic, which compilers use for plain clamps and sums, and taking over VFP's comparison.

static void raise_q_if(TCGContext *s, TCGCond condition, TCGv_i32 left, TCGv_i32 right) {
    TCGv_i32 flag = tcg_temp_new_i32(s), is_raised = tcg_temp_new_i32(s);
    tcg_gen_setcond_i32(s, condition, is_raised, left, right);
    tcg_gen_ld_i32(s, flag, s->cpu_env, offsetof(CPUARMState, QF));
    tcg_gen_or_i32(s, flag, flag, is_raised);
    tcg_gen_st_i32(s, flag, s->cpu_env, offsetof(CPUARMState, QF));
    tcg_temp_free_i32(s, flag);
    tcg_temp_free_i32(s, is_raised);
}

static void inline_saturation(TCGContext *s) {
    TCGv_i32 value = tcg_temp_new_i32(s), a = tcg_temp_new_i32(s), b = tcg_temp_new_i32(s);
    TCGOp *op, *next;
    QTAILQ_FOREACH_SAFE(op, &s->ops, link, next) {
        // Each call has a result, and takes the core's state and two operands.
        TCGOp *end = tcg_last_op(s);
        if (calls(op, HELPER(add_setq))) {
            tcg_gen_add_i32(s, value, operand(s, op, 2), operand(s, op, 3));
            tcg_gen_xor_i32(s, a, value, operand(s, op, 2));
            tcg_gen_xor_i32(s, b, value, operand(s, op, 3));
            tcg_gen_and_i32(s, a, a, b);
            tcg_gen_movi_i32(s, b, 0);
            raise_q_if(s, TCG_COND_LT, a, b);
        } else if (calls(op, HELPER(ssat)) || calls(op, HELPER(usat))) {
            int32_t most = (1u << constant_before(op, op->args[3])) - 1;
            tcg_gen_movi_i32(s, a, calls(op, HELPER(ssat)) ? ~most : 0);
            tcg_gen_smax_i32(s, value, operand(s, op, 2), a);
            tcg_gen_movi_i32(s, a, most);
            tcg_gen_smin_i32(s, value, value, a);
            raise_q_if(s, TCG_COND_NE, value, operand(s, op, 2));
        } else {
            continue;
        }
        tcg_gen_mov_i32(s, operand(s, op, 0), value);
        move_new_ops(s, end, op);
        tcg_op_remove(s, op);
    }
}

static void inline_flag_writes(TCGContext *s) {
    TCGOp *op, *next;
    QTAILQ_FOREACH_SAFE(op, &s->ops, link, next) {
        // The call takes the core's state, a value and a mask.
        if (!calls(op, HELPER(cpsr_write)) || (uint32_t)constant_before(op, op->args[2]) != CPSR_NZCV) {
            continue;
        }
        TCGOp *end = tcg_last_op(s);
        TCGv_i32 value = operand(s, op, 1);
        // N and V are kept as signs, and Z as a word that is zero.
        tcg_gen_mov_i32(s, s->cpu_NF, value);
        tcg_gen_not_i32(s, s->cpu_ZF, value);
        tcg_gen_andi_i32(s, s->cpu_ZF, s->cpu_ZF, CPSR_Z);
        tcg_gen_extract_i32(s, s->cpu_CF, value, ctz32(CPSR_C), 1);
        tcg_gen_shli_i32(s, s->cpu_VF, value, clz32(CPSR_V));
        move_new_ops(s, end, op);
        tcg_op_remove(s, op);
    }
}
