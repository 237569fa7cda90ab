/** The model behind a controller, by Rails' naming. */
import { singularize } from '../../ruby/inflection.js';
import type { Repository } from '../../../../analysis/languages/contract/names.js';
import { entry, positional, walk } from '../../../../model/traverse.js';
import { controllerOf } from '../story/story.js';

export function modelOf(action: string): string {
  return singularize(controllerOf(action).replace(/^.*\//, ''));
}

/** The attributes that it always validates for presence. */
export function requiredBy(model: string, folder: string, repository: Repository): string[] {
  const path = `${folder}app/models/${model}.rb`;
  const names: string[] = [];
  for (const step of (repository.layout.has(path) && repository.file(path)?.facts.steps) || []) {
    walk(step, (code) => {
      const link = code.kind === 'chain' ? code.links[0] : undefined;
      const insists =
        link?.name === 'validates_presence_of' || (link?.name === 'validates' && entry(link.args, 'presence'));
      if (!insists || ['if', 'unless', 'on'].some((key) => entry(link?.args, key))) return;
      for (const name of positional(link)) if (name.kind === 'literal') names.push(String(name.value));
    });
  }
  return names;
}
