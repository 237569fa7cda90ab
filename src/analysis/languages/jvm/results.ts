/** Whether a method gives a value, which keeps JUnit 5 from running it. */
import type { Code, Routine } from '../../../model/code.js';
import { callbackOf } from '../../../model/traverse.js';
import type { Resolver, Scope } from '../contract/names.js';

const GIVES_A_VALUE =
  /^(?:org\.junit\.jupiter\.api\.(?:Assertions\.)?assertThrows(?:Exactly)?|kotlin\.test\.assert(?:Fails(?:With)?|Is|NotNull)|io\.kotest\.assertions\.throwables\.shouldThrow(?:Any|Exactly)?)\(\)$|^org\.assertj\.core\.api\.Assertions\.assertThat\(\)(?:\.\w+\(\))*\.(?:is(?:Not)?EqualTo|is(?:True|False|NotNull|NotEmpty|InstanceOf)|hasSize|contains\w*)(?:\(\))?$/;

/** By its declared type. */
export function returnsNothing({ returnType }: Routine): boolean {
  return returnType === undefined || /(?:^|\.)(?:Unit|TestResult)$/.test(returnType);
}

function givesAValue(code: Code | undefined, scope: Scope, resolver: Resolver): boolean {
  if (code?.kind !== 'chain') return code?.kind === 'routine';
  const [first, second] = code.links;
  const block = first?.name === 'runBlocking' && !second && !first.typeArguments ? callbackOf(first) : undefined;
  if (block) return givesAValue(block.steps?.at(-1), scope.enter(block), resolver);
  return GIVES_A_VALUE.test(resolver.call(code, scope).path);
}

/** Kotlin gives `fun f() = x` the type of `x`, which is known for a few assertions. */
export function returnsAValue(routine: Routine, type: Scope, resolver: Resolver): boolean {
  if (routine.returnType !== undefined || !routine.returnsLast) return !returnsNothing(routine);
  return givesAValue(routine.steps?.at(-1), type.enter(routine), resolver);
}
