/** Tests that a project's helper declares: each call of `trial(…)` is a test where `trial` calls `it`. */
import type { Code, Routine } from '../../../model/code.js';
import { bareName, entry } from '../../../model/traverse.js';
import type { Declaration, Site } from '../contract/conventions.js';
import type { Call } from '../contract/names.js';

type Reader = (call: Call, site: Site) => Declaration | undefined;

export function declaredByHelper(call: Call, site: Site, read: Reader): Declaration | undefined {
  const { chain, scope } = call;
  const [link, second] = chain.links;
  if (chain.head || second || !link?.args?.[0] || !call.path.startsWith('~')) return undefined;
  const target = site.resolver.lookup(link.name, scope);
  const helper = target?.kind === 'routine' ? target.scopes[0] : undefined;
  // In a file of tests, the helper's own `it` is listed.
  if (helper?.owner?.kind !== 'routine' || helper.file.role === 'test') return undefined;
  const [inner, another] = helper.steps.flatMap((step) => {
    const code = step.kind === 'exit' ? step.value : step;
    return (code?.kind === 'chain' && read(site.resolver.call(code, helper), { ...site, scope: helper })) || [];
  });
  if (inner?.role !== 'test' || another || inner.marks.length > 0) return undefined;
  const given = (name: string | undefined): Code | undefined => argumentFor(name, helper.owner as Routine, link.args!);
  const template =
    /^[\w.]+$/.test(inner.name) && !/["'`]/.test(helper.file.text[inner.nameStart]!) ? `\${${inner.name}}` : inner.name;
  const name = template.replaceAll(/\$\{(?:\w+\.)?(\w+)\}/g, (whole, word: string) =>
    String(call.evaluate(given(word)) ?? whole),
  );
  // A function that the helper calls by itself is only a part of the test, so the body is left unread.
  const passedOn = given(bareName(inner.body));
  const body: Code = passedOn?.kind === 'routine' ? passedOn : { ...chain, links: [{ ...link, args: undefined }] };
  return { role: 'test', name, nameStart: link.args[0].start, marks: [], body, framework: inner.framework };
}

/** What a call gives for a parameter, or for a field of its options. */
function argumentFor(name: string | undefined, { parameters }: Routine, args: readonly Code[]): Code | undefined {
  if (name === undefined) return undefined;
  const fields = args.flatMap((code) => (code.kind === 'collection' ? code.items : []));
  return args[parameters.findIndex((parameter) => parameter.name === name)] ?? entry(fields, name)?.value;
}
