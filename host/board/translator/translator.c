// Stands in for Unicorn's tcg/tcg.c, with our passes in front of its optimiser. The linker meets
// this object first, and so never takes the original. No pass changes what a program computes, or
// when it does so.

#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/exec-all.h"
#include "tcg/tcg-op.h"
#include "uc_priv.h"

#include "editing.h"
#include "accesses.h"

static void unicorn_optimize(TCGContext *s) { tcg_optimize(s); }
static void optimize(TCGContext *s);

#undef tcg_optimize
#define tcg_optimize optimize
#include "tcg/tcg.c"

#include "clock.h"
#include "conditions.h"
#include "floats.h"

static void optimize(TCGContext *s) {
    struct list_item *first_hook = s->uc->hook[UC_HOOK_BLOCK_IDX].head;
    struct hook *clock_hook = first_hook ? first_hook->data : NULL;
    CPUARMState *env = s->uc->cpu->env_ptr;
    // Unicorn has rules of its own for stopping in Thumb's If-Then blocks.
    if (clock_hook && ((struct clock *)clock_hook->user_data)->is_tuned && !env->thumb) {
        // Temporaries that the translator has given back are still in use among its operations.
        memset(s->free_temps, 0, sizeof s->free_temps);
        drop_checks_after_accesses(s);
        inline_clock(s, clock_hook);
        flatten_conditions(s);
        lighten_floats(s);
    }
    unicorn_optimize(s);
}
