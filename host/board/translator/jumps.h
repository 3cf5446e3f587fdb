// Finds the block that a return or a far jump leads to, without the questions that only other
// kinds of core raise.

#include "exec/tb-hash.h"

static void *quick_lookup(CPUARMState *env) {
    const CPUState *cpu = env_cpu(env);
    uint32_t pc = env->regs[15], has_vfp = env->vfp.xregs[ARM_VFP_FPEXC] >> 30 & 1;
    const TranslationBlock *block = cpu->tb_jmp_cache[tb_jmp_cache_hash_func(env->uc, pc)];
    bool is_plain = !(env->thumb | env->condexec_bits | env->vfp.vec_len | env->vfp.vec_stride);
    if (likely(is_plain && block && block->pc == pc &&
               block->flags == (env->hflags | has_vfp << R_TBFLAG_A32_VFPEN_SHIFT) &&
               !(block->cflags & (CF_INVALID | (CF_HASH_MASK & ~CF_CLUSTER_MASK))))) {
        return block->tc.ptr;
    }
    return HELPER(lookup_tb_ptr)(env);
}

static void quicken_jumps(TCGContext *s) {
    TCGOp *op;
    QTAILQ_FOREACH(op, &s->ops, link) {
        if (calls(op, HELPER(lookup_tb_ptr))) *callee(op) = (TCGArg)quick_lookup;
    }
}
