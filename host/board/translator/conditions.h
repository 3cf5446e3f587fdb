// A conditional instruction is translated as a branch round it, which the host mispredicts, and
// across which it keeps no register. One that only computes can instead always run, and have its
// results taken back by conditional moves.

// Beyond this many results, the branch is the cheaper.
enum { MOST_RESULTS = 6 };

// The label at which `branch` lands, if all that it skips can be taken back.
static TCGOp *end_of_plain_skip(TCGContext *s, TCGOp *branch) {
    const int effects = TCG_OPF_BB_END | TCG_OPF_CALL_CLOBBER | TCG_OPF_SIDE_EFFECTS;
    int results = 0;
    for (TCGOp *op = branch; (op = QTAILQ_NEXT(op, link)) && results <= MOST_RESULTS;) {
        if (op->opc == INDEX_op_set_label) {
            return op->args[0] == branch->args[3] && arg_label(op->args[0])->refs == 1 ? op : NULL;
        }
        const TCGOpDef *kind = &s->tcg_op_defs[op->opc];
        if (op->opc == INDEX_op_st_i32 && op->args[1] == tcgv_ptr_arg(s, s->cpu_env)) {
            results++;
        } else if (kind->flags & effects || kind->nb_oargs == 0) {
            return NULL;
        }
        for (int output = 0; output < kind->nb_oargs; output++) {
            TCGTemp *temp = arg_temp(op->args[output]);
            if (temp->temp_local || (temp->temp_global && temp->type != TCG_TYPE_I32)) return NULL;
            results += temp->temp_global;
        }
    }
    return NULL;
}

// A skip is taken if `condition` holds between `left` and `right`.
struct skip {
    TCGCond condition;
    TCGv_i32 left, right;
};

// Makes `op` leave every register as it was if `skip` is taken.
static void take_back(TCGContext *s, TCGOp *op, struct skip skip) {
    TCGOp *end = tcg_last_op(s), *next = QTAILQ_NEXT(op, link);
    TCGv_i32 old[] = {tcg_temp_new_i32(s), tcg_temp_new_i32(s)};
    if (op->opc == INDEX_op_st_i32) {
        tcg_gen_ld_i32(s, old[0], s->cpu_env, op->args[2]);
        tcg_gen_movcond_i32(s, skip.condition, old[0], skip.left, skip.right, old[0],
                            operand(s, op, 0));
        move_new_ops(s, end, op);
        op->args[0] = tcgv_i32_arg(s, old[0]);
    }
    for (int output = 0; output < s->tcg_op_defs[op->opc].nb_oargs; output++) {
        if (!arg_temp(op->args[output])->temp_global) continue;
        TCGv_i32 result = operand(s, op, output);
        tcg_gen_mov_i32(s, old[output], result);
        move_new_ops(s, end, op);
        tcg_gen_movcond_i32(s, skip.condition, result, skip.left, skip.right, old[output], result);
        move_new_ops(s, end, next);
    }
    tcg_temp_free_i32(s, old[0]);
    tcg_temp_free_i32(s, old[1]);
}

static void flatten_conditions(TCGContext *s) {
    struct skip skip = {.left = tcg_temp_new_i32(s), .right = tcg_temp_new_i32(s)};
    for (TCGOp *branch = QTAILQ_FIRST(&s->ops), *next; branch; branch = next) {
        next = QTAILQ_NEXT(branch, link);
        TCGOp *label = branch->opc == INDEX_op_brcond_i32 ? end_of_plain_skip(s, branch) : NULL;
        if (!label) continue;

        TCGOp *end = tcg_last_op(s);
        skip.condition = branch->args[2];
        tcg_gen_mov_i32(s, skip.left, operand(s, branch, 0));
        tcg_gen_mov_i32(s, skip.right, operand(s, branch, 1));
        move_new_ops(s, end, branch);
        for (TCGOp *op = next; op != label; op = next) {
            next = QTAILQ_NEXT(op, link);
            take_back(s, op, skip);
        }
        next = QTAILQ_NEXT(label, link);
        tcg_op_remove(s, branch);
        tcg_op_remove(s, label);
    }
}
