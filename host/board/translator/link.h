// What the board shares with the translated code.

// The start of `Link`, in src/cpu/link.rs.
struct link {
    uint64_t time;
    uint64_t watch;
    uint32_t block_end;
    uint32_t tlb_entries;
    bool is_tuned;
    // It takes offsets from `peripherals`, up to `peripherals_end`.
    uc_cb_mmio_write_t write_peripheral;
    uint32_t peripherals, peripherals_end;
};

// The board adds it before any code runs.
static inline struct hook *clock_hook(struct uc_struct *uc) {
    return uc->hook[UC_HOOK_BLOCK_IDX].head->data;
}

static inline struct link *link_of(struct uc_struct *uc) { return clock_hook(uc)->user_data; }
