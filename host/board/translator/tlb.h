// Unicorn grows its TLB only when most of it is in use, but two busy pages that share an entry
// miss all the time, however empty the rest is.

// Gives it at least so many entries. Call this only between blocks.
static inline void widen_tlb(CPUARMState *env, size_t entries) {
    int mode = cpu_mmu_index(env, false);
    CPUTLBDesc *slow = &env_tlb(env)->d[mode];
    CPUTLBDescFast *fast = &env_tlb(env)->f[mode];
    if (likely(fast->mask >> CPU_TLB_ENTRY_BITS >= entries - 1)) return;
    g_free(fast->table);
    g_free(slow->iotlb);
    fast->mask = (entries - 1) << CPU_TLB_ENTRY_BITS;
    fast->table = memset(g_new(CPUTLBEntry, entries), -1, entries * sizeof(CPUTLBEntry));
    slow->iotlb = g_new0(CPUIOTLBEntry, entries);
    slow->n_used_entries = 0;
}
