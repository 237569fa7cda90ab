import { DATABASE } from '../../../model/reach.js';

/**
 * Python that notices what one test leaves in a database for another. For each table it knows the last test
 * that wrote to it, until that is rolled back or emptied. A writer has found what was there, so the last leads to all.
 */
export const DATABASES = String.raw`
ANY_TABLE = ("", "rows")
DATABASES = {}

class Database:
    def __init__(self, name=None):
        # By table and part: who wrote last, and through which session.
        self.left = {}
        # A table whose whole life was not seen may have a trigger.
        self.is_in_memory, self.made, self.has_trigger = False, set(), False
        # Another process sees only that something was written.
        self.by_runner, self.by_child = (f"${DATABASE}#{name} {side}" for side in ("runner", "child")) if name else (None, None)

    def may_set_off(self, table):
        return self.has_trigger or not self.is_in_memory and table not in self.made

    def find(self):
        own = HITS.span
        for writer in {writer for writer, _ in list(self.left.values())} - {own}:
            mark(f"${DATABASE}#{writer}", FOUND)
        if self.by_child:
            mark(self.by_child, FOUND)
            if HITS.is_below_runner():
                mark(self.by_runner, FOUND)

    def show_children(self):
        if self.by_runner and any(writer == HITS.span for writer, _ in list(self.left.values())):
            mark(self.by_runner, WRITTEN)

class Session:
    """One connection. Each layer is its transaction or a savepoint, with what was there before that."""
    def __init__(self, database):
        self.database, self.layers, self.busy_thread = database, [("", {})], None

    def change(self, key, entry):
        left = self.database.left
        self.layers[-1][1].setdefault(key, left.get(key))
        left.pop(key, None)
        if entry:
            left[key] = entry

    def write(self, key):
        database = self.database
        if database.by_child and HITS.is_below_runner():
            mark(database.by_child, WRITTEN)
        # Every test depends on the suite's set-up anyway.
        if not HITS.is_for_suite():
            mark(f"${DATABASE}#{HITS.span}", WRITTEN)
            self.change(key, (HITS.span, self))
            HITS.before_flush.add(database.show_children)

    def commit(self):
        self.layers = [("", {})]

    def leave(self, name, is_undone):
        """Takes the layers above that savepoint into it, and may undo them all."""
        names = [own for own, _ in self.layers]
        if name not in names:
            return None
        at = len(names) - 1 - names[::-1].index(name)
        changes = {key: before for _, own in reversed(self.layers[at:]) for key, before in own.items()}
        self.layers[at:] = [(name, {} if is_undone else changes)]
        left = self.database.left
        for key, before in changes.items() if is_undone else ():
            if left.get(key, (None, self))[1] is self:
                left.pop(key, None)
                if before:
                    left[key] = before
        return at

    def run(self, action, names):
        database = self.database
        if action == "commit":
            self.commit()
        elif action == "savepoint":
            self.layers.append((names[0], {}))
        elif action in ("rollback", "undo"):
            self.leave(names[0], True)
        elif action == "release" and self.leave(names[0], False):
            for key, before in self.layers.pop()[1].items():
                self.layers[-1][1].setdefault(key, before)
        elif action == "trigger":
            database.has_trigger = True
        elif action == "make" and (names[0] == names[1] or names[0] in database.made):
            database.made.add(names[1])
        elif action in ("empty", "drop"):
            for name in names:
                for part in ("rows", "shape") if action == "drop" else ("rows",):
                    self.change((name, part), None)
        elif action == "inspect" and HITS.is_for_test():
            # Clearing up begins with a look at what is there, so only what stays counts.
            HITS.before_flush.add(database.find)
        elif action == "define":
            if any(table in (names[0], "") for table, _ in list(database.left)):
                database.find()
            self.write((names[0], "shape"))
        elif action in ("read", "write", "unknown"):
            database.find()
            if action != "read":
                self.write((names[0], "rows") if action == "write" and not database.may_set_off(names[0]) else ANY_TABLE)

def database_named(name):
    return DATABASES.get(name) or DATABASES.setdefault(name, Database(name))
`;
