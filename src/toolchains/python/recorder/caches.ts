/** Python that tells the functions which may compute a value in one test, and leave it for later ones. */
export const CACHES = String.raw`
MEMOISER = re.compile(r"(?:^|lru_|ttl_)cache$|^cached$|memoi[sz]e")
CACHE_NAME = re.compile(r"cache|memo(?!ry)", re.I)
STORING_METHODS = {"setdefault", "update", "append", "extend", "add", "set"}

def is_memoised(function):
    callees = [getattr(decorator, "func", decorator) for decorator in function.decorator_list]
    return any(MEMOISER.search(getattr(callee, "attr", None) or getattr(callee, "id", "")) for callee in callees)

def nodes_in(scope):
    """Without the insides of the functions and classes that it defines."""
    nodes = list(scope.body)
    for node in nodes:
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            nodes.extend(ast.iter_child_nodes(node))
    return nodes

def bound_by(nodes):
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}

def module_variables(tree):
    """Functions and classes hold attributes. Of imported names, only those that are called caches."""
    nodes = nodes_in(tree)
    imported = [node.asname or node.name for node in nodes if isinstance(node, ast.alias)]
    defined = [node.name for node in nodes if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
    return bound_by(nodes).union(defined, filter(CACHE_NAME.search, imported))

def stores_in(nodes):
    """Each place that is written to, with the expression that it gets."""
    for node in nodes:
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.NamedExpr)) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((place, node.value) for place in getattr(target, "elts", [target]))
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) in STORING_METHODS:
            yield from ((node.func, value) for value in node.args + node.keywords)

def holds(value, kind):
    return any(isinstance(node, kind) for node in ast.walk(value))

def is_computed(value, function):
    """A test mostly sets a switch and sets it back, so there only the result of a call counts."""
    if not function.name.startswith("test"):
        return holds(value, ast.Name)
    results = bound_by(place for place, given in stores_in(nodes_in(function)) if holds(given, ast.Call))
    return holds(value, ast.Call) or any(getattr(node, "id", None) in results for node in ast.walk(value))

def keeps_value(function, variables):
    """Whether it stores more than a literal in a global, or within a variable of its module or class."""
    nodes = nodes_in(function)
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    own = bound_by(nodes) | {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    lasting = declared | variables - own | {"cls"}
    for place, value in stores_in(nodes):
        while isinstance(place, (ast.Attribute, ast.Subscript)):
            place = place.value
        if getattr(place, "id", None) in lasting and is_computed(value, function):
            # The local that marks the call would show in locals().
            return not any(getattr(node, "id", None) in ("locals", "vars") for node in nodes)
    return False
`;
