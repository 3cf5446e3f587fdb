"""Refuses SystemVerilog that Verilator and Yosys take, and Quartus Prime Lite is reported not to.

Usage: dialect.py FILE...
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from pyslang import DiagnosticEngine, SourceLocation, ast, syntax
from pyslang.syntax import SyntaxKind, SyntaxNode, SyntaxTree

# Of strings, enums and arrays (IEEE 1800-2017, 6.16, 6.19.5 and 7.12).
METHODS = {"first", "index", "last", "len", "max", "min", "name", "next", "num", "prev", "size"}
SIMULATION_ONLY = {"$countbits", "$countones", "$isunknown", "$onehot", "$onehot0"}
GENERATES = {SyntaxKind.LoopGenerate, SyntaxKind.IfGenerate, SyntaxKind.CaseGenerate}
UNITS = {SyntaxKind.ModuleDeclaration, SyntaxKind.PackageDeclaration}

Node = TypeVar("Node")


class Finding(NamedTuple):
    """A construct, and what to write instead."""

    location: SourceLocation
    advice: str


def every(kind: type[Node], root: SyntaxNode | ast.Symbol | ast.Expression) -> list[Node]:
    """The nodes of one class, from `root` down."""
    found: list[Node] = []
    root.visit(lambda node: found.append(node) if isinstance(node, kind) else None)
    return found


def ancestors(node: SyntaxNode) -> Iterator[SyntaxNode]:
    """What `node` lies in, innermost first."""
    while node.parent is not None:
        node = node.parent
        yield node


def is_within(node: SyntaxNode, kind: SyntaxKind) -> bool:
    """Whether `node` lies in a construct of that kind."""
    return any(outer.kind == kind for outer in ancestors(node))


def word(node: SyntaxNode) -> str:
    """The first token of `node`."""
    return node.getFirstToken().valueText


def names_in_scope(node: SyntaxNode) -> set[str]:
    """All that the module or package around `node` declares, but for the members of structs."""
    unit = next(outer for outer in ancestors(node) if outer.kind in UNITS)
    declarators = every(syntax.DeclaratorSyntax, unit)
    names = [word(it) for it in declarators if not is_within(it, SyntaxKind.StructType)]
    return {*names, *(word(it.name) for it in every(syntax.FunctionPrototypeSyntax, unit))}


def is_operand(node: SyntaxNode) -> bool:
    """Whether an operator other than an assignment takes `node`."""
    outer = next(it for it in ancestors(node) if it.kind != SyntaxKind.ParenthesizedExpression)
    if isinstance(outer, syntax.BinaryExpressionSyntax):
        return not outer.kind.name.endswith("AssignmentExpression")
    return outer.kind == SyntaxKind.ConditionalExpression


def indexes_port_by_package(select: SyntaxNode) -> bool:
    """Whether `select` is in a port connection, and has a `package::name` in it."""
    names = every(syntax.ScopedNameSyntax, select)
    has_package = any(name.separator.valueText == "::" for name in names)
    return has_package and is_within(select, SyntaxKind.NamedPortConnection)


def advice_on(node: SyntaxNode) -> str | None:
    """What is wrong with this node of the syntax tree."""
    match node:
        case syntax.AssignmentPatternItemSyntax() if word(node.key) in names_in_scope(node):
            return f"the key `{word(node.key)}` is also a name in scope; rename that"
        case syntax.AssignmentPatternExpressionSyntax() if is_operand(node):
            return "give the pattern to a signal, and use that as the operand"
        case syntax.ElementSelectSyntax() if indexes_port_by_package(node):
            return "copy the package's constant to a localparam before a port is indexed by it"
        case syntax.ScopedNameSyntax(right=member) if node.separator.valueText == ".":
            if word(member) in METHODS and is_within(node, SyntaxKind.FunctionDeclaration):
                return f"in a function, `.{word(member)}` is taken for a method; rename the member"
        case syntax.SignedCastExpressionSyntax():
            return "write `$signed` or `$unsigned` instead of this cast"
        case syntax.NetPortHeaderSyntax() if node.dataType.kind == SyntaxKind.NamedType:
            return "leave out `wire` before a named type"
        case syntax.InsideExpressionSyntax():
            return "write comparisons instead of `inside`"
        case syntax.PackageImportDeclarationSyntax():
            return "write `package::name` instead of importing"
        case syntax.LoopGenerateSyntax() if node.genvar.valueText:
            return "declare the genvar before the loop"
        case _ if node.kind in GENERATES and not is_within(node, SyntaxKind.GenerateRegion):
            return "put this between `generate` and `endgenerate`"
        case _ if node.kind == SyntaxKind.SystemName and word(node) in SIMULATION_ONLY:
            return f"`{word(node)}` is for assertions only"
    return None


def varies(expression: ast.Expression) -> bool:
    """Whether it rests on more than parameters and the counters of loops."""
    return any(
        name.symbol.kind not in (ast.SymbolKind.Parameter, ast.SymbolKind.EnumValue)
        and not (name.symbol.syntax and is_within(name.symbol.syntax, SyntaxKind.ForLoopStatement))
        for name in every(ast.NamedValueExpression, expression)
    )


def findings(tree: SyntaxTree) -> Iterator[Finding]:
    """Every construct to rewrite. Only a cast needs types, and so the elaborated design."""
    for node in every(SyntaxNode, tree.root):
        if advice := advice_on(node):
            yield Finding(node.sourceRange.start, advice)

    compilation = ast.Compilation()
    compilation.addSyntaxTree(tree)
    for cast in every(ast.ConversionExpression, compilation.getRoot()):
        if not cast.isImplicit and cast.operand.type.isSigned and varies(cast.operand):
            advice = "do not cast a signed value: cut down `$unsigned(x)`, or repeat the sign bit"
            yield Finding(cast.sourceRange.start, advice)

    # What did not elaborate was not looked at.
    for diagnostic in compilation.getAllDiagnostics():
        if diagnostic.isError():
            message = DiagnosticEngine(tree.sourceManager).formatMessage(diagnostic)
            yield Finding(diagnostic.location, message)


def report(tree: SyntaxTree) -> list[str]:
    """A line for each finding, as a compiler would write it."""
    sources = tree.sourceManager
    places = {
        (sources.getFileName(location), sources.getLineNumber(location), advice)
        for location, advice in findings(tree)
    }
    return [f"{path}:{line}: {advice}" for path, line, advice in sorted(places)]


if __name__ == "__main__":
    sys.exit("\n".join(report(SyntaxTree.fromFiles(sys.argv[1:]))) or None)
