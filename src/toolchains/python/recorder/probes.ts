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

def call_marker(value, at):
    """A local that lives as long as the call does."""
    return guarded(ast.Assign([ast.Name("__testworth_call__", ast.Store(), **at)], value, **at), at)

def share_call(block, start, at):
    """A generator shares until it first yields, or a fixture would take in all the tests that it serves."""
    for index, statement in enumerate(block):
        if not isinstance(statement, FUNCTIONS) and any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(statement)):
            block.insert(index, call_marker(ast.Constant(None, **place_at(statement)), place_at(statement)))
            break
    block.insert(start, call_marker(ast.Call(ast.Name("__testworth_sharing__", ast.Load(), **at), [], [], **at), at))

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
    variables = module_variables(regions[0].node)
    for slot, region in enumerate(regions[1:], first_slot + 1):
        block, is_function = region.block, region.owner is None
        start = docstring_count(region.node) if is_function else 0
        while start < len(block) and isinstance(block[start], (ast.Global, ast.Nonlocal)):
            start += 1
        at = place_at(block[min(start, len(block) - 1)])
        is_shared = is_function and (is_memoised(region.node) or keeps_value(region.node, variables))
        probe_resumptions(block, slot)
        block.insert(start, probe(slot, at))
        if is_shared:
            share_call(block, start, at)
`;
