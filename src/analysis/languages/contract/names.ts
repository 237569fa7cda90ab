/** How names are resolved: what the linker offers a front end's tables, and what it asks of them. */
import type { Chain, Code, Constant, FileFacts, Import, Link, Routine, TypeDefinition } from '../../../model/code.js';
import type { Layout } from '../../../model/layout.js';
import type { FileRole, LanguageId } from '../../../model/project.js';

export interface CodeFile {
  readonly path: string;
  readonly text: string;
  readonly language: LanguageId;
  readonly role: FileRole;
  readonly facts: FileFacts;
  /** Every import in the file, however deep. */
  readonly imports: readonly Import[];
  /** Whether one of them brings in every name. */
  readonly hasWildcards: boolean;
  /** The frameworks that its imports show, then its project's. */
  readonly frameworks: readonly string[];
  readonly scope: Scope;
}

/** A file, a type or a routine, as a place where names are declared. */
export interface Scope {
  readonly file: CodeFile;
  /** Missing for a file's top level. */
  readonly owner: Routine | TypeDefinition | undefined;
  readonly parent: Scope | undefined;
  readonly steps: readonly Code[];
  /** What `PerScope` keeps for it. */
  readonly notes: unknown[];
  /** The scope of a routine or type that is written in this one. */
  enter(owner: Routine | TypeDefinition): Scope;
  /** The routines, types, bindings and imports here that declare the name, in source order. */
  declarations(name: string): readonly Code[];
}

export interface Repository {
  /** Whoever reads its `files`, or a folder's, depends on each file that comes or goes: do so in a `derivedQuery`. */
  readonly layout: Layout;
  /** Reads any file; missing when it cannot be read. */
  text(path: string): string | undefined;
  /** Whether a file's text has the pattern. Prefer this and `captures` to `text` in a scan of many files: only the answer is depended on. */
  matches(path: string, pattern: RegExp): boolean;
  /** The captures of each match of a global pattern in a file's text. */
  captures(path: string, pattern: RegExp): readonly (readonly (string | undefined)[])[];
  /** Parses a source file; missing when it cannot be parsed. */
  file(path: string): CodeFile | undefined;
  /** The files in which `Naming.declares` finds the name, among the languages that `from` links with. */
  allFilesDeclaring(name: string, from: Pick<CodeFile, 'language'>): readonly string[];
  /** The same, but where many files declare it, only those in the project of `from`, or else in the nearest folder above it. */
  filesDeclaring(name: string, from: CodeFile): readonly string[];
  /** The same, for a file of the project in this folder. */
  filesDeclaringNear(name: string, language: LanguageId, project: string): readonly string[];
  /** The test and support files of those languages whose text holds the word. Slow: keep it for rare cases. */
  testFilesMentioning(word: string, from: Pick<CodeFile, 'language'>): readonly string[];
  /** Answers a `derivedQuery`. */
  derived(name: string, language: LanguageId, args: readonly string[]): unknown;
  /** The file that a JavaScript specifier names from a folder, listed or not, by a tsconfig's paths where one is given. */
  resolveModule(directory: string, specifier: string, tsconfig: string): string | undefined;
}

export type Target =
  /** With its overloads. */
  | { kind: 'routine'; scopes: Scope[] }
  /** A project type or an instance of it. */
  | { kind: 'type'; scope: Scope }
  | { kind: 'module'; files: readonly string[]; module: string; from: CodeFile }
  /** A literal, a collection or some other expression. */
  | { kind: 'value'; code: Code; scope: Scope }
  /** A library's or the language's own. `links` are those that led here. */
  | { kind: 'external'; path: string; links: Link[] }
  /** Project code that is no test code, and was not opened. */
  | { kind: 'production' }
  | { kind: 'unknown' };

/** A chain with its names resolved. */
export interface Call {
  readonly chain: Chain;
  readonly scope: Scope;
  /**
   * The spelling that tables match, with `()` on each link that is called.
   *
   *     time.sleep()               imports and aliases are followed to the module
   *     vitest.expect().toBe()     also for `const e = expect(x); e.toBe(1)`
   *     testing.T.Skip()           a variable of a library's type stands for that type
   *     assertEquals()             a global, or a name from a wildcard import
   *     this.assertEqual()         a member that no project class declares
   *     ~page.waitForTimeout()     `~` starts whatever is the project's own or unknown
   */
  readonly path: string;
  /** The links of aliases that were followed, then the chain's own. */
  readonly links: readonly Link[];
  /** What the whole chain gives. */
  readonly target: Target;
  /** The value of a constant expression. Durations are in milliseconds. */
  evaluate(code: Code | undefined): Constant | undefined;
}

export interface Ancestry {
  /** The type, its extensions and its project base types, nearest first. */
  types: Scope[];
  /** The paths of its other base types: `unittest.TestCase`. One that could not be followed starts with `~`. */
  external: string[];
}

export interface Resolver {
  readonly repository: Repository;
  call(chain: Chain, scope: Scope): Call;
  /** What a piece of code gives. */
  target(code: Code, scope: Scope): Target;
  lookup(name: string, scope: Scope): Target | undefined;
  member(of: Target, name: string): Target | undefined;
  /** What calling the routine gives, by its declared type or what it returns or yields. */
  result(routine: Scope): Target;
  ancestry(type: Scope): Ancestry;
  evaluate(code: Code | undefined, scope: Scope): Constant | undefined;
  /** Every routine of this name, at any depth, in the test code that `from` links with, or in its `wanted` files. */
  helpersNamed(name: string, from: CodeFile, wanted?: ((path: string) => boolean) | 'none'): Scope[];
}

export interface Naming {
  /** A bare name may be a member of the type around it. */
  implicitSelf: boolean;
  /** Routines of one name all exist. Otherwise the last one replaces the others. */
  overloads: boolean;
  /** Methods that the language calls on an instance by itself: `__exit__`, `Dispose`, `drop`. */
  implicitMethods?: readonly string[];
  /** No declaration can add a method to a type that is declared elsewhere. */
  closedTypes?: boolean;
  /** A type is declared in one piece, though a function may extend it. */
  wholeTypes?: boolean;
  /** Every import is spelled with one of these, so code that has none of them need not be searched. */
  importWords?: readonly string[];
  /** Test code can give any type methods, by implementing a trait of its own for it. */
  extensionTraits?: boolean;
  /** Methods of every object that give it back: `apply`, `tap`. */
  returnsReceiver?: readonly string[];
  /** Methods and variables have names of their own, so a call never means a variable. */
  methodsApart?: boolean;
  /** A global pattern whose captures are the names that a file declares. It only picks files to parse. */
  declares: RegExp;
  /** A quick test, without parsing, that is false only where the file offers other files no extension method of this name. */
  mayExtend?(path: string, name: string, repository: Repository): boolean;
  /** A quick test, without parsing, that is false only where no routine of this name can be another file's helper. */
  mayShare?(path: string, name: string, repository: Repository): boolean;
  /** A quick test, without parsing, that is false only where `from` is never compiled with the file's test code. */
  mayReach?(path: string, from: CodeFile, repository: Repository): boolean;
  /** A quick test, without parsing, that is false only where the file holds no extension of a type that is not partial. */
  mayHoldPart?(path: string, type: string, repository: Repository): boolean;
  /** Matches the text of a file outside test folders that is a test kit: it imports a test framework. */
  testKit: RegExp;
  /** Whether a file that is placed like production code is built for tests only. */
  isTestOnly?(path: string, repository: Repository): boolean;
  /** Matches the text of a production file that passes on names from others, and so is opened too. */
  forwards?: RegExp;
  /** The project files that hold a module; none for a library. `name` is what is wanted of it; without one, the first two files are enough. */
  moduleFiles(module: string, name: string | undefined, from: CodeFile, repository: Repository): readonly string[];
  /** The module that `module.name` would be, where modules nest. */
  submodule?(module: string, name: string): string;
  /** Other files whose top-level names are visible with no import: the same package. With `receiver`, only its methods are sought. */
  neighbours?(name: string, from: CodeFile, repository: Repository, receiver?: string): readonly string[];
  /** The last resort for a bare name, such as a method that a framework mixes in. */
  ambient?(name: string, scope: Scope, resolver: Resolver): Target | undefined;
  /** What `ambient` gives is the same in every scope of a file. */
  ambientIsGlobal?: boolean;
  /** A routine that the project has added to a library's object, such as a Cypress command. `owner` is its path. */
  extension?(owner: string, name: string, scope: Scope, resolver: Resolver): Target | undefined;
  /** What the runner passes for an untyped parameter of this routine: a fixture's value. */
  injected?(parameter: string, routine: Scope, resolver: Resolver): Target | undefined;
}
