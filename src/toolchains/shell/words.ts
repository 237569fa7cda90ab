/** The words that a shell would make of a written one. */
import type { Word, WordPart } from 'unbash';

export type Variables = Record<string, string>;

const BREAK = '\0';

/** A variable whose value is not known, and a command's output, stay as they are written. */
function valueOf(part: WordPart, variables: Variables, splits: boolean): string {
  const filled = (name: string, fallback?: string): string => {
    const value = Object.hasOwn(variables, name) ? variables[name] : fallback;
    return value?.replaceAll(/\s+/g, splits || name === '@' ? BREAK : '$&') ?? part.text;
  };
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => valueOf(inner, variables, false)).join('');
    case 'SimpleExpansion':
      return filled(part.text.slice(1));
    case 'ParameterExpansion': {
      const { parameter, operation } = part;
      if (!operation) return filled(parameter);
      const hasDefault = operation.type === 'Default' && /[-=]/.test(operation.operator);
      return hasDefault ? filled(parameter, whole(operation.operand, variables)) : part.text;
    }
    default:
      return 'value' in part ? part.value : part.text;
  }
}

/** As the value of an assignment. */
export function whole(word: Word, variables: Variables): string {
  const text = word.parts?.map((part) => valueOf(part, variables, false)).join('') ?? word.value;
  return text.replaceAll(BREAK, ' ');
}

/** Outside quotes, a variable may hold several words, or none. */
export function expanded(word: Word, variables: Variables): string[] {
  const text = word.parts?.map((part) => valueOf(part, variables, true)).join('') ?? word.value;
  return text === '' && /['"]/.test(word.text) && word.text !== '"$@"' ? [''] : text.split(BREAK).filter(Boolean);
}
