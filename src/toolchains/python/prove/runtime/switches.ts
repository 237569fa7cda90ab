export const SITES_FILE = 'sites.json';

/** Python that adds switches to a module's tree, after the recorder's probes. The file's text stays as it is. */
export const SWITCHES = String.raw`
from bisect import bisect_left

SITES = {}
MEMOISER_NAME = re.compile(r"(?:\b|lru_|ttl_)cached?$|memoi[sz]e")

def sites_of(file):
    if not SITES:
        SITES.update(json.loads(read(FOLDER + "${SITES_FILE}")))
    return SITES.get(file)

def parsed(text, at):
    """Its first statement, with every node at one place."""
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        if "lineno" in node._attributes:
            vars(node).update(at)
    return statement

def place_of(node):
    return {name: getattr(node, name) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset")}

def switch(slot, at):
    return ast.Subscript(ast.Name("__testworth_on__", ast.Load(), **at), ast.Constant(slot, **at), ast.Load(), **at)

def builtin_call(name, slot, at, *more):
    return ast.Call(ast.Name(name, ast.Load(), **at), [ast.Constant(slot, **at), *more], [], **at)

def insert_from(block, start, make):
    """Before the first of the file's own statements that runs from there on."""
    for index, statement in enumerate(block):
        if (statement.end_lineno, statement.end_col_offset) > start and not isinstance(statement, (ast.Global, ast.Nonlocal)):
            at = place_at(statement)
            return block.insert(index, guarded(make(at), at))

def stand_in(site, at):
    slot = site["slot"]
    if site["yields"]:
        body = [parsed("if __testworth_yields__(%d): yield __testworth_value__(%d)" % (slot, slot), at), ast.Return(None, **at)]
    else:
        body = [ast.Return(builtin_call("__testworth_value__", slot, at), **at)]
    return ast.If(switch(slot, at), body, [], **at)

def watch_results(block, slot):
    for statement in block:
        if isinstance(statement, ast.Return) and statement.value:
            statement.value = builtin_call("__testworth_seen__", slot, place_of(statement.value), statement.value)
        elif not isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            for inner, _ in blocks_of(statement):
                watch_results(inner, slot)

def may_cache(function):
    """Later tests get what it computes without running it."""
    if any(MEMOISER_NAME.search(ast.unparse(getattr(one, "func", one))) for one in function.decorator_list):
        return True
    return any(isinstance(one, ast.Global) for one in function.body) and any(isinstance(one, ast.If) for one in function.body)

def share_calls(function):
    start = docstring_count(function)
    at = place_at(function.body[start])
    begin, end = (guarded(parsed(name + "()", at), at) for name in ("__testworth_share__", "__testworth_unshare__"))
    function.body[start:] = [begin, ast.Try(function.body[start:], [], [], [end], **at)]

def switched(node, site):
    at = place_of(node)
    if isinstance(node, ast.stmt):
        return ast.If(switch(site["slot"], at), [parsed(site["replacement"], at)], [node], **at)
    return ast.IfExp(switch(site["slot"], at), parsed("(%s\n)" % site["replacement"], at).value, node, **at)

def add_switches(tree, source, sites):
    from importlib.util import decode_source
    texts = decode_source(source).split("\n")

    def point(line, column):
        """Ours count UTF-16 units, and Python's the bytes of UTF-8."""
        return line, len(texts[line - 1].encode("utf-16-le")[:2 * column - 2].decode("utf-16-le").encode())

    functions, places = {site["line"]: site for site in sites["functions"]}, {}
    for site in sites["lines"]:
        places.setdefault(point(*site["range"][:2]) + point(*site["range"][2:]), []).append(site)
    lines = sorted({*functions, *(place[0] for place in places)})
    kinds = ast.AST if places else (ast.stmt, ast.excepthandler, getattr(ast, "match_case", ()))

    def visit(node):
        here = ()
        if hasattr(node, "lineno"):
            index = bisect_left(lines, node.lineno)
            if index == len(lines) or lines[index] > node.end_lineno:
                return node
            if isinstance(node, (ast.stmt, ast.expr)):
                here = places.pop((node.lineno, node.col_offset, node.end_lineno, node.end_col_offset), ())
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                value[:] = [visit(item) if isinstance(item, kinds) else item for item in value]
            elif isinstance(value, kinds):
                setattr(node, name, visit(value))
        site = isinstance(node, FUNCTIONS) and functions.pop(node.lineno, None) or {}
        if site.get("isSeen"):
            watch_results(node.body, site["slot"])
        if "guard" in site:
            slot, line = site["guard"]
            insert_from(node.body, (line, 0), lambda at: ast.Expr(switch(slot, at), **at))
        if "slot" in site:
            insert_from(node.body, point(*site["body"]), lambda at: stand_in(site, at))
        if isinstance(node, ast.FunctionDef) and site and not site.get("yields") and may_cache(node):
            share_calls(node)
        for site in here:
            node = switched(node, site)
        return node

    visit(tree)
    # The file then runs without switches, and is named as unwatched.
    if functions or places:
        raise ValueError(functions or places)

def instrument(file, path, source, rewrite, usual=instrument):
    def switch_and_rewrite(tree, source):
        if sites_of(file):
            add_switches(tree, source, sites_of(file))
        if rewrite:
            rewrite(tree, source)
    return usual(file, path, source, switch_and_rewrite)
`;
