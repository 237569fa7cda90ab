/** Python that says what a text of SQL does. A statement that it does not know may have changed anything. */
export const SQL = String.raw`
NAME = r"[\w$.]+"
QUOTES = {ord(mark): None for mark in '"\x60[]'}
PROSE = r"(?s)'[^']*'|--[^\n]*|/\*.*?\*/"
CATALOGUE = r"\b(?:sqlite_(?:temp_)?(?:master|schema|sequence)|pragma_\w+|pg_\w+|information_schema)\b"
BUILT_IN = r"(?:count|version|current_\w+|set_config|[a-z]*val|quote|json\w*|now|cast|coalesce|last_insert_rowid|(?:sqlite|pg)_[\w.]+)\("
# In a function's body too.
MAKES_TRIGGER = r"(?i)\bcreate\s+(?:\w+\s+){0,3}(?:trigger|rule)\b"
MAKES_TABLE = rf"create (?:\w+ )?table (?!if )({NAME})|alter table {NAME} rename to ({NAME})"
COPIES_ROWS = r"\bas \(?(?:select|with|table)\b"
ACTIONS = {
    "begin": r"(?:begin|start transaction|set|reset|show|discard|deallocate|close|lock|vacuum|analyze)\b",
    "commit": r"(?:commit|end)\b",
    "undo": rf"rollback(?: \w+)? to (?:savepoint )?({NAME})",
    "rollback": r"(?:rollback|abort)\b",
    "savepoint": rf"savepoint ({NAME})",
    "release": rf"release (?:savepoint )?({NAME})",
    "empty": rf"delete from ({NAME})$|truncate (?:table )?({NAME}(?:, ?{NAME})*)",
    "drop": rf"drop (?:materialized )?\w+ (?:if exists )?({NAME}(?:, ?{NAME})*)",
    "define": rf"create (?:unique )?(?:index|trigger) .*?\bon ({NAME})|(?:create|alter) (?:\w+ )*?(?:table|view|type|sequence|database) (?:if (?:not )?exists )?({NAME})",
    # A procedure may write.
    "unknown": rf"select (?:\* from )?(?!{BUILT_IN}){NAME}\((?!.* from )|with .*\b(?:insert|update|delete)\b",
    "inspect": rf"pragma\b|update sqlite_sequence|(?:select|with)\b.*{CATALOGUE}|select\b(?!.*\bfrom\b)",
    "write": rf"(?:(?:insert|replace|merge)(?: or \w+)? into|update(?: or \w+)?|delete from|copy) ({NAME})",
    "read": r"\(*(?:select|with|values|table|explain|declare|fetch|move)\b",
}

@lru_cache(None)
def pattern_of(source):
    return compile_pattern(source)

@lru_cache(1000)
def statements_in(text):
    """Each as its action, and the tables or the savepoint that it names."""
    statements = [("trigger", [])] if pattern_of(MAKES_TRIGGER).search(text) else []
    for statement in pattern_of(PROSE).sub(" ", text).lower().translate(QUOTES).split(";"):
        statement = " ".join(statement.split())
        if statement:
            matches = ((action, pattern_of(source).match(statement)) for action, source in ACTIONS.items())
            action, match = next((one for one in matches if one[1]), ("unknown", None))
            names = match[match.lastindex] if match and match.lastindex else ""
            if action == "define" and pattern_of(COPIES_ROWS).search(statement):
                statements.append(("read", []))
            made = action == "define" and pattern_of(MAKES_TABLE).match(statement)
            if made:
                statements.append(("make", [names, made[made.lastindex]]))
            statements.append((action, names.replace(" ", "").split(",")))
    return statements
`;
