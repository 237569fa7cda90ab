/** Python that finds the functions and branch arms of a syntax tree, and changes nothing. */
export const REGIONS = String.raw`
import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

class Region:
    """The block is the tree's own list of statements, and the owner is the index of the function around an arm."""
    def __init__(self, node, block, owner=None, **fields):
        self.node, self.block, self.owner, self.fields = node, block, owner, fields

def first_line(statement):
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])

def docstring_count(function):
    first = function.body[0]
    return int(isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant) and isinstance(first.value.value, str))

def body_of(function, lines):
    """Without the docstring, which can be read without a call."""
    for statement in function.body[docstring_count(function):]:
        if not lines[statement.lineno - 1][:statement.col_offset].strip():
            return {"body": [first_line(statement), function.end_lineno]}
    return {}

def blocks_of(statement):
    """Each list of statements directly in it, and whether that is an arm of a branch."""
    if hasattr(statement, "body"):
        yield statement.body, isinstance(statement, (ast.If, ast.For, ast.AsyncFor, ast.While))
    for clause in getattr(statement, "handlers", None) or getattr(statement, "cases", ()):
        yield clause.body, True
    for field in ("orelse", "finalbody"):
        if getattr(statement, field, None):
            yield getattr(statement, field), field == "orelse"

def regions_of(tree, source):
    lines = source.splitlines()
    regions = [Region(tree, tree.body, kind="module", line=1, endLine=max(len(lines), 1))]

    def visit(block, prefix, owner):
        for node in block:
            if isinstance(node, FUNCTIONS):
                regions.append(Region(node, node.body, kind="function", name=prefix + node.name,
                                      line=first_line(node), endLine=node.end_lineno, **body_of(node, lines)))
                visit(node.body, prefix + node.name + ".", len(regions) - 1)
            elif isinstance(node, ast.ClassDef):
                visit(node.body, prefix + node.name + ".", None)
            else:
                for inner, is_arm in blocks_of(node):
                    if is_arm and owner:
                        regions.append(Region(node, inner, owner, kind="branch", line=first_line(inner[0]), endLine=inner[-1].end_lineno))
                    visit(inner, prefix, owner)

    visit(tree.body, "", None)
    return regions
`;
