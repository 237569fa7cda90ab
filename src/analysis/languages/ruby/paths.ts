/** Patterns for the paths of calls. */

/** A library's method that is called on the test itself. */
export function own(names: string, rest = ''): RegExp {
  return new RegExp(String.raw`^(?:this\.|Kernel\.)?(?:${names})\(\)${rest}`);
}

/** A method of any receiver. */
export function sent(names: string, rest = ''): RegExp {
  return new RegExp(String.raw`^.*[.~](?:${names})\(\)${rest}`);
}

/** A method of any receiver, or of the test itself, whoever defines it. */
export function called(names: string, rest = ''): RegExp {
  return new RegExp(String.raw`^(?:.*[.~])?(?:${names})\(\)${rest}`);
}
