// A VCD file in which the VGA pins stay unknown.
//
// When idle clocks are skipped the beam jumps, and the pins would show syncs that no board sends.

#pragma once

#include <sstream>
#include <string>
#include <unordered_set>

#include "verilated_vcd_c.h"

class UnknownPins final : public VerilatedVcdFile {
public:
    ssize_t write(const char* bytes, ssize_t length) override {
        pending.append(bytes, length);
        std::string kept;
        size_t start = 0;
        for (size_t end; (end = pending.find('\n', start)) != std::string::npos; start = end + 1) {
            kept += pass(pending.substr(start, end - start)) + '\n';
        }
        pending.erase(0, start);
        for (size_t done = 0; done < kept.size();) {
            const ssize_t count = VerilatedVcdFile::write(kept.data() + done, kept.size() - done);
            if (count < 0 && errno != EINTR) return count;
            done += std::max<ssize_t>(count, 0);
        }
        return length;
    }

private:
    std::string pass(std::string line) {
        if (is_in_header) {
            declare(line);
            return line;
        }
        // A change is one digit and a code, or `b`, digits, a space and a code.
        if (line.empty() || line[0] == '#') return line;
        const bool is_vector = line[0] == 'b';
        const std::string code = line.substr(is_vector ? line.find(' ') + 1 : 1);
        if (!pins.count(code)) return line;
        return (is_vector ? "bx " : "x") + code;
    }

    // The pins are a struct, and so a scope. The same wires have the same codes everywhere.
    void declare(const std::string& line) {
        std::string keyword, kind, name, code;
        std::istringstream{line} >> keyword >> kind >> name >> code;
        if (keyword == "$scope") is_in_pins = name == "vga_o" || name == "pins_q" || name == "video_vga_o";
        if (keyword == "$upscope") is_in_pins = false;
        if (keyword == "$var" && is_in_pins) pins.insert(code);
        if (keyword == "$enddefinitions") is_in_header = false;
    }

    std::string pending;
    std::unordered_set<std::string> pins;
    bool is_in_header = true;
    bool is_in_pins = false;
};
