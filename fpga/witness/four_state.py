"""Runs the Verilog that goes to Quartus on Icarus, in four states, under cocotbext-axi's master.

Usage: four_state.py FOLDER DIGEST FILE...

Block RAM starts as zeros, as the chip's does. Any register without an initial value starts unknown.
"""

import os
import random
import re
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias

import cocotb
from cocotb.triggers import ClockCycles
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext.axi import AxiBus, AxiMaster

# The simulator makes up the attributes of its handles as it runs.
Bench: TypeAlias = Any

REFERENCE = Path(__file__).parents[2] / "docs/registers.md"
LIGHTWEIGHT_WINDOW = 0xFF20_0000
VIDEO_RAM_BYTES = 640 * 480
# In the order of the bench's `unknown`.
OUTPUTS = ["LEDR", "HEX", "VGA", "PS/2", "lightweight bridge", "main bridge", "interrupts or GPI"]


def documented_registers() -> Iterator[tuple[str, int, bool]]:
    """Each register's `block.name`, its offset in the window, and whether it can be read."""
    contents, *sections = REFERENCE.read_text(encoding="utf-8").split("\n## ")
    starts = dict(re.findall(r"\[(\w+)\]\(#\w+\) \| (0x\w+)", contents))
    for section in sections:
        block = section.split()[0]
        for offset, name, access in re.findall(r"\| (0x\w+) \| `(\w+).*?` \| (\w+)", section):
            address = int(starts[block], 16) + int(offset, 16)
            yield f"{block}.{name}", address - LIGHTWEIGHT_WINDOW, access == "read"


OFFSETS = {name: offset for name, offset, _ in documented_registers()}


class Hps:
    """Both bridges."""

    def __init__(self, bench: Bench) -> None:
        """Takes hold of the bench's two masters."""
        self.bench = bench
        self.lightweight, self.main = (
            AxiMaster(AxiBus.from_entity(port), bench.clock, max_burst_len=16)
            for port in (bench.lightweight, bench.main)
        )

    async def get(self, register: str) -> int:
        """Reads a register."""
        return int(await self.lightweight.read_dword(OFFSETS[register]))

    async def set(self, register: str, *words: int) -> None:
        """Writes a register, or the start of an array."""
        await self.lightweight.write_dwords(OFFSETS[register], words)

    async def await_interrupt(self) -> None:
        """Waits until a line is high."""
        await ClockCycles(self.bench.clock, 2)
        while self.bench.irq.value == 0:
            await self.bench.irq.value_change


@asynccontextmanager
async def after_reset(bench: Bench) -> AsyncIterator[Hps]:
    """Resets the design, and at the end asserts that no output was ever unknown."""
    bench.reset.value = 1
    await ClockCycles(bench.clock, 8)
    bench.reset.value = 0
    yield Hps(bench)
    unknown = [name for bit, name in enumerate(OUTPUTS) if bench.unknown.value[bit] == 1]
    assert not unknown, f"unknown bits on {unknown}"


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def the_design_names_itself_and_every_register_reads(bench: Bench) -> None:
    """The master refuses data with an unknown bit."""
    async with after_reset(bench) as hps:
        assert await hps.get("system.identity") == bench.gpi.value == 0x46525A01
        assert await hps.get("system.digest") == int(os.environ["DIGEST"])
        await hps.set("panel.leds", 0x2A5)
        await hps.set("system.irq_force", 0b100)
        for name, _, is_readable in documented_registers():
            if is_readable:
                await hps.get(name)
        assert (bench.leds.value, bench.irq.value) == (0x2A5, 0b100)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def video_ram_keeps_bursts_of_any_size_under_back_pressure(bench: Bench) -> None:
    """The bursts are spread over every block of the RAM, and all written before any is read."""
    rng = random.Random(1)
    async with after_reset(bench) as hps:
        writer, reader = hps.main.write_if, hps.main.read_if
        channels = [writer.aw_channel, writer.w_channel, writer.b_channel]
        for channel in [*channels, reader.ar_channel, reader.r_channel]:
            channel.set_pause_generator(iter(lambda: rng.random() < 0.3, None))
        starts = range(0, VIDEO_RAM_BYTES, VIDEO_RAM_BYTES // 10)
        bursts = {
            start + rng.randrange(4096): rng.randbytes(rng.randint(32, 70)) for start in starts
        }
        for start, data in bursts.items():
            await hps.main.write(start, data, size=rng.randrange(3))
        for start, data in bursts.items():
            found = await hps.main.read(start - 1, len(data) + 2, size=rng.randrange(3))
            assert found.data == b"\0" + data + b"\0"


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def each_engine_works_from_unknown_registers(bench: Bench) -> None:
    """The pipelines are not reset, so whatever is unknown in them must not reach a result."""
    async with after_reset(bench) as hps:
        # A line from (0, 400) to (3, 403), in colour 0x5A.
        await hps.set("gpu.queue", 0x5A << 24 | 400 << 12, 3 << 24 | 403 << 12 | 3)
        await hps.set("gpu.submitted", 1)
        await hps.set("gpu.wake", 1 << 8)
        await hps.await_interrupt()
        await hps.set("gpu.wake", 0)
        assert await hps.main.read_dword(640 * 402) == 0x5A << 16

        # Every slot holds zeros, which is a particle at rest in the corner. Launch five more.
        await hps.set("solver.origin", 100 << 11, 79 << 11)
        await hps.set("solver.command", 1 << 15 | 5)
        await hps.set("solver.irq_enable", 1)
        await hps.await_interrupt()
        await hps.set("solver.irq_enable", 0)
        assert await hps.get("solver.status") == 4096
        assert await hps.main.read_byte(640 * 400 + 100) != 0

        # A seed in dry air, whose six neighbours gain enough to freeze.
        await hps.main.write_dword(4 * (320 * 100 + 100), 1 << 24)
        await hps.set("snow.gamma", 1 << 24)
        await hps.set("snow.irq_enable", 1)
        await hps.set("snow.command", 7)
        await hps.await_interrupt()
        assert await hps.main.read_dword(4 * (320 * 101 + 100)) == 1 << 24 | 7
        assert await hps.get("snow.status") >= 6


def main(folder: str, digest: str, *sources: str) -> None:
    """Compiles the bench as Verilog-2005, and runs the tests above."""
    runner = get_runner("icarus")
    runner.build(
        sources=sources,
        hdl_toplevel="bench",
        build_args=["-g2005"],
        build_dir=folder,
        timescale=("1ns", "1ns"),
        always=True,
    )
    log = Path(folder).resolve() / "simulation.log"
    environment = {"DIGEST": digest, "COCOTB_LOG_LEVEL": "WARNING", "PYTHONWARNINGS": "ignore"}
    results = runner.test(Path(__file__).stem, "bench", extra_env=environment, log_file=log)
    tests, failures = get_results(results)
    if failures or not tests:
        sys.exit(log.read_text(encoding="utf-8"))
    print(f"four_state_tests={tests}")


if __name__ == "__main__":
    main(*sys.argv[1:])
