/** Starts the recorder in every Python process of a launch. */
import { join } from 'node:path';
import { writeScratch } from '../../../host/scratch.js';
import type { Launch } from '../../adapter.js';
import { CLIENTS } from './clients.js';
import { DATABASES } from './databases.js';
import { HITS, HITS_VARIABLE, PROBES_ONLY_FILE, RECORD_FOLDER, SHARED_HITS, SLOTS_FILE, UNWATCHED } from './hits.js';
import { FILES_FILE, LOADER } from './loader.js';
import { OPENED } from './opened.js';
import { PROBES } from './probes.js';
import { REGIONS } from './regions.js';
import { SOCKETS } from './sockets.js';
import { SQL } from './sql.js';

/** Bound before any test can patch them. */
const IMPORTS = String.raw`
import gc, json, os, re, sys
from _thread import get_ident
from functools import lru_cache, wraps
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from io import FileIO
from marshal import dumps, loads
from mmap import mmap
from os import environ, fsdecode, fstat, getcwd, replace, stat, urandom
from os.path import realpath
from re import compile as compile_pattern
from stat import S_IFDIR, S_IFMT, S_IFREG, S_IFSOCK

FOLDER = os.path.join(HERE, "${RECORD_FOLDER}", "")
encode = json.JSONEncoder().encode
`;

/** The recorder is no module, so nothing that patches every module finds it. Any version of Python can read this part. */
const START = String.raw`
import os, sys
if "${HITS_VARIABLE}" in os.environ and os.path.exists(os.environ["${HITS_VARIABLE}"]):
    if sys.version_info >= (3, 9):
        import builtins
        recorder = {"__builtins__": dict(vars(builtins)), "__name__": "testworth", "BUILTINS": vars(builtins), "HERE": HERE}
        exec(compile(${JSON.stringify(IMPORTS + REGIONS + PROBES + HITS + LOADER)}, "<testworth>", "exec"), recorder)
        if not os.path.exists(recorder["FOLDER"] + "${PROBES_ONLY_FILE}"):
            exec(compile(${JSON.stringify(OPENED + SQL + DATABASES + CLIENTS + SOCKETS)}, "<testworth>", "exec"), recorder)
        sys._testworth_recorder = recorder
    else:
        with open(os.environ["${HITS_VARIABLE}"], "r+b") as hits:
            hits.write(b"\1")
`;

/** The start of a `sitecustomize` module. */
export const RECORDER = `import os\nHERE = os.path.dirname(os.path.abspath(__file__))\nexec(compile(${JSON.stringify(START)}, "<testworth>", "exec"), {"HERE": HERE})\n`;

export function recorderVariables({ scratch }: Launch): Record<string, string> {
  return { [HITS_VARIABLE]: join(scratch, RECORD_FOLDER, SHARED_HITS) };
}

export function prepareRecorder({ layout, scratch }: Launch): void {
  const files = layout.files.filter((file) => file.endsWith('.py') && layout.roleOf(file) !== 'excluded');
  const write = (name: string, text: string): void => writeScratch(join(scratch, RECORD_FOLDER, name), text);
  write(FILES_FILE, JSON.stringify(files.map((file) => join(layout.root, file))));
  write(SLOTS_FILE, '\0'.repeat(UNWATCHED + 1));
  write(SHARED_HITS, '');
}
