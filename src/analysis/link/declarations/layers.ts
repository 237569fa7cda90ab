import type { Language } from '../../languages/contract/language.js';
import type { CodeFile } from '../../languages/contract/names.js';
import type { Layout } from '../../../model/layout.js';
import type { Layer } from '../../../model/project.js';
import type { Mark } from '../../../model/tests.js';
import { wordsOf } from '../../../model/words.js';
import { importsAny } from '../sources.js';

const E2E_TAG = /^(e2 ?e|end to end|acceptance|system|feature|uat)( tests?)?$/;
const INTEGRATION_TAG = /^(integration|request)( tests?)?$/;
const E2E_TITLE = /\b(e2 ?e|end to end|acceptance tests?)\b/;
/** "Integration with X" is about wiring, and `SentryIntegration` may be the name of the subject. */
const INTEGRATION_TITLE = /^(tests? )?integration(?! with)\b|\bintegration( tests?| spec| suite)?$/;
const MAY_NAME_A_LAYER = /e2|end|acceptance|integration|[^ -&(-~]/i;

/** At the start of a line only: further on, it is as likely to point to other tests. */
const HEADER =
  /^[^a-z\d\r\n]*(?:(?:these|this|are|is|an?|the|file|module|contains|holds) )*(integration|e2e|end[- ]to[- ]end|acceptance|system) (?:tests?|specs?|suite)\b/im;

const DEPTH: Record<Layer, number> = { unit: 0, integration: 1, e2e: 2 };

export function highest(layers: readonly (Layer | undefined)[]): Layer {
  return layers.reduce<Layer>((top, layer) => (layer && DEPTH[layer] > DEPTH[top] ? layer : top), 'unit');
}

export function layerOfMarks(marks: readonly Mark[]): Layer | undefined {
  if (marks.length === 0) return undefined;
  const tags = marks.filter((mark) => mark.kind === 'tag').map((mark) => wordsOf(mark.text ?? ''));
  if (tags.some((tag) => E2E_TAG.test(tag))) return 'e2e';
  return tags.some((tag) => INTEGRATION_TAG.test(tag)) ? 'integration' : undefined;
}

/** The layer that the name of a top-level suite declares. */
export function layerOfTitle(title: string): Layer | undefined {
  if (!MAY_NAME_A_LAYER.test(title)) return undefined;
  const words = wordsOf(title);
  if (E2E_TITLE.test(words)) return 'e2e';
  return INTEGRATION_TITLE.test(words) ? 'integration' : undefined;
}

/** The layer that the comments before any code declare: "Integration tests of the importer." */
export function layerOfHeader({ facts, text }: CodeFile): Layer | undefined {
  const firstCode = facts.steps.find(({ kind }) => kind !== 'import')?.start ?? 0;
  for (const { start, end } of facts.comments) {
    if (start >= firstCode) break;
    const declared = HEADER.exec(text.slice(start, Math.min(end, start + 200)))?.[1];
    if (declared) return /^integration$/i.test(declared) ? 'integration' : 'e2e';
  }
  return undefined;
}

/** What holds for every test of the file: its path, its framework and the drivers that it imports. */
export function layerOfFile(file: CodeFile, framework: string, language: Language, layout: Layout): Layer {
  return highest([
    layout.declaredLayerOf(file.path),
    importsAny(file, language.libraries.containers) ? 'integration' : undefined,
    language.frameworks.find(({ id }) => id === framework)?.layer,
    language.drivers && importsAny(file, language.drivers) ? 'e2e' : undefined,
  ]);
}
