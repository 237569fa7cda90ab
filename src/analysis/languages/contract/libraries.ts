/** Libraries that the linker knows by name alone. The plain words for the same things are the linker's own. */
import type { IoFamily } from '../../../model/doubles.js';

export type ByFamily = Partial<Record<IoFamily, RegExp>>;

export interface Libraries {
  /** Tried on the lower-case words of a double's name, to tell which kind of I/O it replaces. */
  ioNames?: ByFamily;
  /** Tried on the imports of a mocked module, to tell which kind of I/O it wraps. */
  ioImports?: ByFamily;
  /** Paths of calls that send a real request to the application, or drive a browser. */
  requests?: RegExp;
  /** Tried on a project's name, namespace and path. In a mocking library's own tests, a double is the subject. */
  mocking?: RegExp;
  /** Paths of assertions, and of the language's functions that work on their arguments alone. Any other call may reach the project. */
  pure: RegExp;
  /** A string in backticks runs a command. */
  shellLiterals?: boolean;
  /** Imports that start real services in containers, which makes a file's tests integration tests. */
  containers: RegExp;
  /**
   * What starts the application, sends it requests or opens a database. `paths` are tried on calls, annotations and
   * base types. Only a file whose text has a `hint` is searched.
   */
  services?: { hint: RegExp; paths: RegExp };
}
