// A C interface to the Verilated design. src/model.rs declares the other side of it.

#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <string>
#include <utility>

#include "Vfabric.h"
#include "unknown_pins.h"
#include "verilated_syms.h"
#include "verilated_vcd_c.h"

namespace {

constexpr uint64_t CLOCK_PERIOD_NS = 20;
constexpr size_t REQUEST_WORDS = 5;

thread_local std::string printed;

}  // namespace

int frazil_printf(const char* format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    printed += text;
    return length;
}

struct Inputs {
    uint32_t requests[2][REQUEST_WORDS];
    uint32_t jump;
    uint16_t switches;
    uint8_t keys_n;
    bool hps_reset_n;
    bool ps2_clock;
    bool ps2_data;
};

struct Outputs {
    uint64_t responses[2];
    uint64_t hex_n;
    uint32_t identity;
    uint32_t vga;
    uint32_t irq;
    uint16_t leds;
    bool ps2_clock_low;
    bool ps2_data_low;
    bool idle;
    bool wants_tick;
};

struct Design {
    struct Context : VerilatedContext {
        Context() {
            threads(1);
            fatalOnError(false);
            traceEverOn(true);
        }
    } context;
    Vfabric top{&context};
    std::unique_ptr<UnknownPins> file;
    std::unique_ptr<VerilatedVcdC> waveform;
    std::string failure;

    void evaluate(bool clock_level, uint64_t time_ns) {
        top.clk_i = clock_level;
        top.eval();
        if (waveform) waveform->dump(time_ns);
    }
};

extern "C" {

Design* frazil_design_new() { return new Design; }

void frazil_design_delete(Design* design) {
    Verilated::threadContextp(&design->context);
    delete design;
}

// Runs clock number `clock`: the inputs change as it falls, and the outputs are those after it has
// risen. Returns null, or the text of the assertions that failed, valid until the next call.
const char* frazil_design_clock(Design* design, uint64_t clock, const Inputs* in, Outputs* out) {
    Vfabric& top = design->top;
    static_assert(sizeof top.main_i == sizeof in->requests[0]);
    Verilated::threadContextp(&design->context);
    design->context.time(clock * CLOCK_PERIOD_NS);

    std::copy_n(in->requests[0], REQUEST_WORDS, top.lightweight_i.data());
    std::copy_n(in->requests[1], REQUEST_WORDS, top.main_i.data());
    top.jump_i = in->jump;
    top.switch_i = in->switches;
    top.key_n_i = in->keys_n;
    top.hps_reset_n_i = in->hps_reset_n;
    top.ps2_clock_i = in->ps2_clock;
    top.ps2_data_i = in->ps2_data;

    design->evaluate(false, clock * CLOCK_PERIOD_NS + CLOCK_PERIOD_NS / 2);
    design->evaluate(true, (clock + 1) * CLOCK_PERIOD_NS);

    out->responses[0] = top.lightweight_o;
    out->responses[1] = top.main_o;
    out->hex_n = top.hex_n_o;
    out->identity = top.identity_o;
    out->vga = top.vga_o;
    out->leds = top.led_o;
    out->irq = top.irq_o;
    out->ps2_clock_low = top.ps2_clock_low_o;
    out->ps2_data_low = top.ps2_data_low_o;
    out->idle = top.idle_o;
    out->wants_tick = top.wants_tick_o;

    if (!design->context.gotError()) return nullptr;
    design->context.gotError(false);
    design->failure = std::exchange(printed, {});
    return design->failure.c_str();
}

// The storage of a variable that visible.vlt names, or null.
uint8_t* frazil_design_variable(const Design* design, const char* scope, const char* name,
                                size_t* bytes) {
    const VerilatedScope* found = design->context.scopeFind(scope);
    const VerilatedVar* variable = found ? found->varFind(name) : nullptr;
    if (!variable) return nullptr;
    *bytes = variable->totalSize();
    return static_cast<uint8_t*>(variable->datap());
}

// Closes the waveform file, then opens the one at `path` unless that is null.
bool frazil_design_waveform(Design* design, const char* path, bool runs_every_clock) {
    Verilated::threadContextp(&design->context);
    design->waveform.reset();
    if (!path) return true;
    design->file = runs_every_clock ? nullptr : std::make_unique<UnknownPins>();
    design->waveform = std::make_unique<VerilatedVcdC>(design->file.get());
    design->top.trace(design->waveform.get(), 0);
    design->waveform->open(path);
    if (!design->waveform->isOpen()) design->waveform.reset();
    return design->waveform != nullptr;
}
}
