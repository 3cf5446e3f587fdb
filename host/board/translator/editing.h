// Reads and changes a block's list of operations.

// The function that a call calls. Its flags come next.
static TCGArg *callee(TCGOp *call) { return &call->args[TCGOP_CALLO(call) + TCGOP_CALLI(call)]; }

static bool calls(TCGOp *op, void *function) {
    return op->opc == INDEX_op_call && *callee(op) == (TCGArg)function;
}

// The generators only append. This moves what they have put after `end` to just before `place`.
static void move_new_ops(TCGContext *s, TCGOp *end, TCGOp *place) {
    for (TCGOp *op; (op = QTAILQ_NEXT(end, link));) {
        QTAILQ_REMOVE(&s->ops, op, link);
        QTAILQ_INSERT_BEFORE(place, op, link);
    }
}

// The constant that `temp` was last given before `op`.
static TCGArg constant_before(TCGOp *op, TCGArg temp) {
    do op = QTAILQ_PREV(op, link);
    while (op->args[0] != temp);
    return op->args[1];
}

static TCGv_i32 operand(TCGContext *s, TCGOp *op, int index) {
    return temp_tcgv_i32(s, arg_temp(op->args[index]));
}
