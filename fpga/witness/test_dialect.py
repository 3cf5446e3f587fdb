"""Each rule of dialect.py refuses its construct, and takes the portable form."""

import pytest
from pyslang.syntax import SyntaxTree

from dialect import report

SETTING = """\
package p; localparam I = 1; typedef struct packed {logic on, size;} t; endpackage
module leaf (input logic a); endmodule
module m (input logic signed [3:0] s, input logic [3:0] u, input p::t v);
  logic [7:0] y; p::t z;
"""
LOOP = "i = 0; i < 2; i++) begin : g end"


def complaints(code: str) -> list[str]:
    """The report on a module whose fifth line is `code`."""
    return report(SyntaxTree.fromText(f"{SETTING}{code}\nendmodule"))


@pytest.mark.parametrize(
    ("refused", "portable", "advice"),
    [
        ("logic on; assign z = '{on: on, size: 0};", "assign z = '{on: 1, size: 0};", "key `on`"),
        ("assign z = u[0] ? p::t'{1, 0} : v;", "assign z = p::t'{1, 0};", "operand"),
        ("assign y[0] = v == (p::t'{1, 0});", "always @(u) z <= '{1, 0};", "operand"),
        ("leaf l (.a(u[p::I]));", "localparam I = p::I; leaf l (.a(u[I]));", "localparam"),
        ("function f(); return v.size; endfunction", "assign y[0] = v.size;", "method"),
        ("assign y = signed'(u);", "assign y = $signed(u);", "`$signed`"),
        ("assign y = 8'(s);", "assign y = 8'(u);", "signed value"),
        ("assign y = 8'(s * 2);", "initial for (int i = 0; i < 2; i++) y = 8'(i);", "signed value"),
        ("module n (input wire p::t a); endmodule", "wire [1:0] a;", "`wire`"),
        ("assign y[0] = u inside {1, 2};", "// inside", "`inside`"),
        ("import p::*;", "assign y = p::I;", "importing"),
        (
            f"generate for (genvar {LOOP} endgenerate",
            f"genvar i; generate for ({LOOP} endgenerate",
            "genvar",
        ),
        ("if (1) begin : g end", "generate if (1) begin : g end endgenerate", "`generate`"),
        ("assign y = $countones(u);", "assign y = $bits(u);", "assertions"),
        ("assign y = absent;", "assign y = u;", "undeclared"),
    ],
)
def test_a_construct_is_refused_by_its_line(refused: str, portable: str, advice: str) -> None:
    """The one complaint names the line and says what to write."""
    [complaint] = complaints(refused)
    assert ":5: " in complaint
    assert advice in complaint
    assert complaints(portable) == []
