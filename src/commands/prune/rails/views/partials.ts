/** Reads the arguments of `render`. */
import { pluralize } from '../../ruby/inflection.js';
import type { Assumption } from '../../ruby/host.js';
import {
  callsOf,
  HOLE,
  type Invocation,
  optionsOf,
  outlineOf,
  positionalOf,
  term,
  textOf,
  type Value,
} from '../../ruby/values.js';
import type { Templates } from './erb.js';
import { modelOf } from './forms.js';
import { entriesOf } from './markup.js';

export interface Inclusion {
  /** As it was written, for a report. */
  name: string;
  /** The templates that it may mean, nearest first. */
  candidates: string[];
  /** One set for each time that it is rendered. */
  locals: Map<string, Value>[];
}

function candidatesOf(name: string, folders: readonly string[]): string[] {
  const partial = name.replace(/(?<![^/])[^/]*$/, '_$&');
  return name.includes('/') ? [partial] : folders.map((folder) => `${folder}/${partial}`);
}

export function inclusionOf(call: Invocation, folders: readonly string[]): Inclusion {
  const [first, second] = positionalOf(call);
  const options = first ? new Map<string, Value>() : optionsOf(call);
  const locals = new Map(first ? optionsOf(call) : entriesOf(options.get('locals')));
  const template = textOf(options.get('template'));
  if (template) return { name: template, candidates: [template], locals: [locals] };

  const target = first ?? options.get('partial') ?? options.get('layout');
  const written = target?.kind === 'template' ? outlineOf(target) : textOf(target);
  const component = callsOf(target).find(({ name }) => /^[A-Z].*Component$|::/.test(name));
  if (component) return { name: component.name, candidates: [], locals: [] };
  const model = written || second ? '' : modelOf(target);
  if (!written && !model) return { name: 'a partial whose name is computed', candidates: [], locals: [] };

  const name = written ?? `${pluralize(model)}/${model}`;
  const namespaces = written ? [] : folders.slice(0, 1).filter((folder) => folder.includes('/'));
  const candidates = [...namespaces.map((folder) => folder.replace(/(?<![^/])[^/]*$/, name)), name];
  const variable = textOf(options.get('as')) ?? name.replace(/^.*\//, '').replace(/\..*/, '');
  const collection = options.get('collection');
  const object = options.get('object');
  const unknownItems = collection || !written ? [term(modelOf(collection) || variable)] : [object];
  const items = collection?.kind === 'list' ? collection.items : unknownItems;
  return {
    name,
    candidates: candidates.flatMap((one) => candidatesOf(one, folders)),
    locals: items.map((item) => (item ? new Map([[variable, item], ...locals]) : locals)),
  };
}

/** The nearest candidate that exists. A name that is partly computed stands for every partial that fits it. */
export function pathsOf(candidates: readonly string[], templates: Templates): string[] | undefined {
  return candidates
    .map((name) => (name.includes(HOLE) ? templates.matching(name) : [templates.find(name) ?? []].flat()))
    .find((paths) => paths.length > 0);
}

/** A gem's partial that is shown only outside production is a developer's tool. */
export function isForDevelopers({ condition, holds }: Assumption): boolean {
  const chain = callsOf(condition).map(({ name }) => name);
  return holds && /^Rails\.env\.(?:test|development|local)\?$/.test(chain.join('.'));
}
