// Unicorn calls out after every load and store to ask whether it should stop, and reloads all the
// registers afterwards. Only an access that misses the TLB's fast path reaches a hook, so the
// question is asked there instead.

static void drop_checks_after_accesses(TCGContext *s) {
    bool follows_access = false;
    TCGOp *op, *next;
    QTAILQ_FOREACH_SAFE(op, &s->ops, link, next) {
        switch (op->opc) {
        case INDEX_op_qemu_ld_i32:
        case INDEX_op_qemu_ld_i64:
        case INDEX_op_qemu_st_i32:
        case INDEX_op_qemu_st_i64:
            follows_access = true;
            break;
        case INDEX_op_movi_i32:
        case INDEX_op_movi_i64:
            break;
        default:
            if (follows_access && calls(op, HELPER(check_exit_request))) tcg_op_remove(s, op);
            follows_access = false;
        }
    }
}

// Leaves the translated code if a hook has asked for that, with the PC at the instruction that
// `caller` belongs to, or as it is if that is 0.
static inline void stop_if_asked(struct uc_struct *uc, uintptr_t caller) {
    if (likely(!cpu_loop_exit_requested(uc->cpu))) return;
    bool has_new_pc = uc->skip_sync_pc_on_exit;
    tb_exec_unlock(uc);
    uc->cpu->tcg_exit_req = 0;
    uc->skip_sync_pc_on_exit = false;
    cpu_loop_exit_restore(uc->cpu, has_new_pc ? 0 : caller);
}

// Hands a store of up to a word straight to the board, if the TLB knows its page as a peripheral's.
static inline bool store_to_peripheral(CPUArchState *env, target_ulong address, uint64_t value,
                                       TCGMemOpIdx kind) {
    struct uc_struct *uc = env->uc;
    struct link *link = link_of(uc);
    const CPUTLBEntry *entry = tlb_entry(env, get_mmuidx(kind), address);
    unsigned bytes = memop_size(get_memop(kind));
    bool is_plain = bytes <= 4 && !(address & (bytes - 1)) && !(get_memop(kind) & MO_BSWAP);
    if (!link->is_tuned || !is_plain ||
        entry->addr_write != ((address & TARGET_PAGE_MASK) | TLB_MMIO) ||
        entry->paddr < link->peripherals || entry->paddr >= link->peripherals_end) {
        return false;
    }
    uint64_t offset = entry->paddr - link->peripherals + (address & ~TARGET_PAGE_MASK);
    link->write_peripheral(uc, offset, bytes, value, link);
    return true;
}

#define CHECKED(name, type, load, store)                                                          \
    static uint64_t load_##name(CPUArchState *env, target_ulong address, TCGMemOpIdx kind,        \
                                uintptr_t caller) {                                               \
        uint64_t value = load(env, address, kind, caller);                                        \
        stop_if_asked(env->uc, caller);                                                           \
        return value;                                                                             \
    }                                                                                             \
    static void store_##name(CPUArchState *env, target_ulong address, type value,                 \
                             TCGMemOpIdx kind, uintptr_t caller) {                                \
        if (!store_to_peripheral(env, address, value, kind)) {                                    \
            store(env, address, value, kind, caller);                                             \
        }                                                                                         \
        stop_if_asked(env->uc, caller);                                                           \
    }

CHECKED(8, uint8_t, helper_ret_ldub_mmu, helper_ret_stb_mmu)
CHECKED(le16, uint16_t, helper_le_lduw_mmu, helper_le_stw_mmu)
CHECKED(le32, uint32_t, helper_le_ldul_mmu, helper_le_stl_mmu)
CHECKED(le64, uint64_t, helper_le_ldq_mmu, helper_le_stq_mmu)
CHECKED(be16, uint16_t, helper_be_lduw_mmu, helper_be_stw_mmu)
CHECKED(be32, uint32_t, helper_be_ldul_mmu, helper_be_stl_mmu)
CHECKED(be64, uint64_t, helper_be_ldq_mmu, helper_be_stq_mmu)

// The back end's table of slow paths takes these names.
#undef helper_ret_ldub_mmu
#define helper_ret_ldub_mmu load_8
#undef helper_ret_stb_mmu
#define helper_ret_stb_mmu store_8
#undef helper_le_lduw_mmu
#define helper_le_lduw_mmu load_le16
#undef helper_le_stw_mmu
#define helper_le_stw_mmu store_le16
#undef helper_le_ldul_mmu
#define helper_le_ldul_mmu load_le32
#undef helper_le_stl_mmu
#define helper_le_stl_mmu store_le32
#undef helper_le_ldq_mmu
#define helper_le_ldq_mmu load_le64
#undef helper_le_stq_mmu
#define helper_le_stq_mmu store_le64
#undef helper_be_lduw_mmu
#define helper_be_lduw_mmu load_be16
#undef helper_be_stw_mmu
#define helper_be_stw_mmu store_be16
#undef helper_be_ldul_mmu
#define helper_be_ldul_mmu load_be32
#undef helper_be_stl_mmu
#define helper_be_stl_mmu store_be32
#undef helper_be_ldq_mmu
#define helper_be_ldq_mmu load_be64
#undef helper_be_stq_mmu
#define helper_be_stq_mmu store_be64
