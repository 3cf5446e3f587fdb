// Does the usual cases of VFP's arithmetic on the host's own unit, and leaves to Unicorn's helpers
// whatever could round otherwise or raise a new flag.

#include <float.h>

// Whether the host rounds as the core does, and an inexact result has nothing left to record.
static inline bool is_like_host(const float_status *status) {
    return status->float_rounding_mode == float_round_nearest_even &&
           status->float_exception_flags & float_flag_inexact && !status->flush_inputs_to_zero;
}

static inline void set_comparison(CPUARMState *env, bool is_less, bool is_greater) {
    enum { N = 8, Z = 4, C = 2, SHIFT = 28 };
    uint32_t *fpscr = &env->vfp.xregs[ARM_VFP_FPSCR];
    *fpscr = deposit32(*fpscr, SHIFT, 4, (Z | C) + is_less * (N - (Z | C)) - is_greater * Z);
}

#define REAL(real, bits, value) ((union { bits from; real to; }){value}.to)

// `is_usual` judges the result `z` of `x` and `y`, which has the magnitude `size`.
#define ARITHMETIC(name, real, bits, sign, is_usual)                                              \
    static bits quick_##name(bits a, bits b, float_status *status) {                              \
        real x = REAL(real, bits, a), y = REAL(real, bits, b), z = x sign y;                      \
        real size = __builtin_fabs(z);                                                            \
        if (likely(is_like_host(status) && (is_usual))) return REAL(bits, real, z);               \
        return helper_vfp_##name(a, b, status);                                                   \
    }

#define COMPARISON(name, real, bits)                                                              \
    static void quick_##name(bits a, bits b, CPUARMState *env) {                                  \
        real x = REAL(real, bits, a), y = REAL(real, bits, b);                                    \
        if (unlikely(__builtin_isunordered(x, y) || env->vfp.fp_status.flush_inputs_to_zero)) {   \
            helper_vfp_##name(a, b, env);                                                         \
        } else {                                                                                  \
            set_comparison(env, x < y, x > y);                                                    \
        }                                                                                         \
    }

#define FROM_INTEGER(name, real, bits, integer)                                                   \
    static bits quick_##name(uint32_t a, float_status *status) {                                  \
        if (likely(is_like_host(status))) return REAL(bits, real, (real)(integer)a);              \
        return helper_vfp_##name(a, status);                                                      \
    }

// Towards zero, from between `below` and `above`.
#define TO_INTEGER(name, real, bits, integer, below, above)                                       \
    static uint32_t quick_##name(bits a, float_status *status) {                                  \
        real x = REAL(real, bits, a);                                                             \
        if (likely(is_like_host(status) && x > below && x < above)) return (integer)x;            \
        return helper_vfp_##name(a, status);                                                      \
    }

// A sum that is too small to be normal is exact, and so is a product or quotient of zero.
#define PRECISION(p, real, bits, least, most)                                                     \
    ARITHMETIC(add##p, real, bits, +, size <= most)                                               \
    ARITHMETIC(sub##p, real, bits, -, size <= most)                                               \
    ARITHMETIC(mul##p, real, bits, *, size <= most && (size > least || x == 0 || y == 0))         \
    ARITHMETIC(div##p, real, bits, /, size <= most && (size > least || x == 0))                   \
    COMPARISON(cmp##p, real, bits)                                                                \
    COMPARISON(cmpe##p, real, bits)                                                               \
    FROM_INTEGER(sito##p, real, bits, int32_t)                                                    \
    FROM_INTEGER(uito##p, real, bits, uint32_t)                                                   \
    TO_INTEGER(tosiz##p, real, bits, int32_t, -0x1p31f, 0x1p31f)                                  \
    TO_INTEGER(touiz##p, real, bits, uint32_t, -1.0f, 0x1p32f)

PRECISION(s, float, uint32_t, FLT_MIN, FLT_MAX)
PRECISION(d, double, uint64_t, DBL_MIN, DBL_MAX)

#define BOTH(name) {helper_vfp_##name##s, quick_##name##s}, {helper_vfp_##name##d, quick_##name##d}

static const struct {
    void *helper, *quick;
} QUICK_FLOATS[] = {
    BOTH(add),  BOTH(sub),  BOTH(mul),  BOTH(div),   BOTH(cmp),
    BOTH(cmpe), BOTH(sito), BOTH(uito), BOTH(tosiz), BOTH(touiz),
};

static void lighten_floats(TCGContext *s) {
    TCGOp *op;
    QTAILQ_FOREACH(op, &s->ops, link) {
        if (op->opc != INDEX_op_call) continue;
        TCGArg *function = callee(op), *flags = function + 1;
        const char *name = tcg_find_helper(s, *function) ?: "";
        // None of these looks at the core's registers or raises an exception, so the registers
        // need not be put away for it.
        if (!strncmp(name, "vfp_", 4) || !strncmp(name, "neon_", 5)) *flags |= TCG_CALL_NO_RWG;
        for (size_t index = 0; index < ARRAY_SIZE(QUICK_FLOATS); index++) {
            if (calls(op, QUICK_FLOATS[index].helper)) *function = (TCGArg)QUICK_FLOATS[index].quick;
        }
    }
}
