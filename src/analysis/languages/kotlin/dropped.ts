/** Kotlin returns every lambda's last value. Where nothing can use that value, the last step is a statement like any other. */
import type { Chain, Code } from '../../../model/code.js';
import { callbackOf } from '../../../model/traverse.js';
import { asComparison } from '../jvm/equality.js';

const IGNORES_RESULT = /^(?:run(?:Blocking)?Test|apply|also|forEach(?:Indexed)?|onEach|repeat|launch)$/;
const PASSES_RESULT_ON =
  /^(?:runBlocking|run|let|with|use|withContext|coroutineScope|runOnIdle|assertSoftly|withClue)$/;
const TITLED = /^(?:test|it|should|[tT]hen|scenario|expect)$/;

function dropResultOfLambda(chain: Chain): void {
  const lambda = callbackOf(chain.links.at(-1));
  const last = lambda?.returnsLast ? lambda.steps?.pop() : undefined;
  if (!lambda || !last) return;
  lambda.returnsLast = false;
  lambda.steps?.push(dropped(last));
}

/** For a call that was just lowered. */
export function noteIgnoredResult(chain: Chain): void {
  const { name = '', args = [] } = chain.links.at(-1) ?? {};
  const title = name === '' ? chain.head : TITLED.test(name) ? args[0] : undefined;
  if (IGNORES_RESULT.test(name) || (title?.kind === 'literal' && chain.links.length === 1)) dropResultOfLambda(chain);
}

/** For a step whose value is dropped. A `runCatching` is then a `try` that catches everything. */
export function dropped(step: Code): Code {
  if (step.kind !== 'chain') return step;
  const [first, second, more] = step.links;
  const isIgnored = !second || (!more && /^(?:onFailure|getOrNull|getOrElse|getOrDefault)$/.test(second.name));
  const steps = first?.name === 'runCatching' && !step.head && isIgnored ? callbackOf(first)?.steps : undefined;
  const handling = second && /^(?:onFailure|getOrElse)$/.test(second.name) ? callbackOf(second)?.steps : [];
  if (!steps || !handling) {
    const lambda = PASSES_RESULT_ON.test(step.links.at(-1)?.name ?? '') ? callbackOf(step.links.at(-1)) : undefined;
    if (lambda) {
      lambda.typedByLast = true;
      dropResultOfLambda(step);
    }
    return asComparison(step);
  }
  const { start, end } = step;
  const handlers = [{ start: second?.start ?? start, end, types: ['Throwable'], steps: handling }];
  return { kind: 'attempt', start, end, steps: steps.map(dropped), handlers, after: [] };
}
