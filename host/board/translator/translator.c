// Stands in for Unicorn's tcg/tcg.c, with our passes in front of its optimiser. The linker meets
// this object first, and so never takes the original. No pass changes what a program computes, or
// when it does so.

#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/cpu_ldst.h"
#include "exec/exec-all.h"
#include "tcg/tcg-op.h"
#include "uc_priv.h"

#include "editing.h"
#include "link.h"

#include "accesses.h"

static void unicorn_optimize(TCGContext *s) { tcg_optimize(s); }
static void optimize(TCGContext *s);

#undef tcg_optimize
#define tcg_optimize optimize
#include "tcg/tcg.c"

#include "tlb.h"

#include "clock.h"
#include "conditions.h"
#include "flags.h"
#include "floats.h"
#include "jumps.h"

static void (*const PASSES[])(TCGContext *) = {
    drop_checks_after_accesses, inline_clock,   inline_saturation, inline_flag_writes,
    flatten_conditions,         lighten_floats, quicken_jumps,
};

static void optimize(TCGContext *s) {
    CPUARMState *env = s->uc->cpu->env_ptr;
    // Unicorn has rules of its own for stopping in Thumb's If-Then blocks.
    bool is_tuned = link_of(s->uc)->is_tuned && !env->thumb;
    for (size_t pass = 0; is_tuned && pass < ARRAY_SIZE(PASSES); pass++) {
        // Temporaries that have been given back are still in use among the operations.
        memset(s->free_temps, 0, sizeof s->free_temps);
        PASSES[pass](s);
    }
    unicorn_optimize(s);
}
