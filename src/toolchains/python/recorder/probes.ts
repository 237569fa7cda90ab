/** Python that puts a probe at the start of each region. A probe sets one byte, its slot, in the builtin `__testworth__`. */
export const PROBES = String.raw`
def place_at(statement):
    """A probe lies on a line that runs next to it anyway, so that coverage sees no new line or jump."""
    line = first_line(statement)
    return {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}

def guarded(statement, at):
    """The builtin is gone while Python shuts down, and in a process that was sent the function as a pickle."""
    handler = ast.ExceptHandler(ast.Name("NameError", ast.Load(), **at), None, [ast.Pass(**at)], **at)
    return ast.Try([statement], [handler], [], [], **at)

def probe(slot, at):
    index = ast.Constant(slot, **at)
    byte = ast.Subscript(ast.Name("__testworth__", ast.Load(), **at), index, ast.Store(), **at)
    return guarded(ast.Assign([byte], ast.Constant(1, **at), **at), at)

def probe_resumptions(block, slot):
    """A generator or coroutine may go on in another test than it began in."""
    for index, statement in reversed(list(enumerate(block))):
        if isinstance(getattr(statement, "value", None), (ast.Yield, ast.YieldFrom, ast.Await)):
            block.insert(index + 1, probe(slot, place_at(statement)))
        elif not isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            for inner, is_arm in blocks_of(statement):
                if not is_arm:
                    probe_resumptions(inner, slot)

def insert_probes(regions, first_slot):
    """The module needs none, as the loader sees it run."""
    for slot, region in enumerate(regions[1:], first_slot + 1):
        block, is_function = region.block, region.owner is None
        start = docstring_count(region.node) if is_function else 0
        while start < len(block) and isinstance(block[start], (ast.Global, ast.Nonlocal)):
            start += 1
        at = place_at(block[min(start, len(block) - 1)])
        probe_resumptions(block, slot)
        block.insert(start, probe(slot, at))
`;
