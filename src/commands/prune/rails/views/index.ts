import escapeRegExp from 'escape-string-regexp';
import { type Kept, remembered } from '../../../../analysis/languages/contract/memo.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import { walk } from '../../../../model/traverse.js';
import { methodsOf } from '../../ruby/declarations.js';
import { HOLE } from '../../ruby/values.js';
import type { Controllers, Page, Routes, Views } from '../application.js';
import { keyFinder, scopeOf, translator } from '../controllers/locales.js';
import { Destinations } from './destinations.js';
import { loadLexer, Templates } from './erb.js';
import { submitsForm } from './handlers.js';
import { firstStepOf, layoutsOf, lineageOf, urlHelpersOf } from './lineage.js';
import { Markup } from './markup.js';
import { RenderedPage } from './page.js';
import type { Project } from './project.js';
import { Renderer } from './renderer.js';

/** Rails gives every view the methods of every helper module. A form may have any of the project's builders. */
function methodsIn(paths: readonly string[], kind: 'module' | 'class', sources: Sources): Project['helpers'] {
  const helpers: Project['helpers'] = new Map();
  for (const file of paths.flatMap((path) => sources.file(path) ?? [])) {
    for (const step of file.facts.steps) {
      walk(step, (code) => {
        const methods =
          code.kind === 'type' && code.modifiers.includes('module') === (kind === 'module') ? methodsOf(code) : [];
        for (const routine of methods) {
          if (routine.name && !routine.modifiers.includes('static')) helpers.set(routine.name, { routine, file });
        }
      });
    }
  }
  return helpers;
}

/** A label that more templates hold is too common to tell a control by. */
const MOST_HOLDERS = 12;
const SCRIPT = /^app\/(?!views\/).*\.(?:[jt]sx?|coffee|vue)$/;

/** A template can be nested deeper than the stack allows, or build a value that holds itself. */
function unlessTooDeep(build: () => Page | undefined): Page | undefined {
  try {
    return build();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The Ruby front end must be loaded. */
export async function readViews(
  sources: Sources,
  folder: string,
  routes: Routes,
  controllers?: Controllers,
): Promise<Views> {
  const templates = new Templates(sources, folder, await loadLexer());
  const isHelperFile = (path: string): boolean => path.startsWith(`${folder}app/helpers/`) && path.endsWith('.rb');
  const isBuilder = (path: string): boolean =>
    path.startsWith(folder) && /^(?:app|lib)\/.*form_?builder(?:s\/\w+)?\.rb$/.test(path.slice(folder.length));
  const { files } = sources.layout;
  const project: Project = {
    sources,
    templates,
    helpers: methodsIn(files.filter(isHelperFile), 'module', sources),
    builderMethods: methodsIn(files.filter(isBuilder), 'class', sources),
    isViewCode: (path) =>
      isHelperFile(path) || (path.startsWith(`${folder}app/`) && /\/(?:views|components)\/|_component\.rb$/.test(path)),
    markup: new Markup(),
    fixedParts: new Map(),
    translate: translator(sources, folder),
  };

  const build = (template: string, action: string, isUpdate: boolean): Page | undefined => {
    const [controller = '', name = ''] = action.split('#');
    const lineage = lineageOf(controller, sources, folder);
    const folders = [...lineage.map((ancestor) => ancestor.name), template.replace(/\/[^/]*$/, '')];
    // An action of the controller's own may render a template that it inherits.
    const inherited = template.startsWith(`${controller}/`) ? folders : [];
    const names = [
      template,
      ...inherited.map((one) => one + template.slice(controller.length)),
      ...(name === 'show' ? firstStepOf(lineage) : []),
    ];
    // Devise's views may be in a folder for each scope.
    const scoped =
      !isUpdate && template.startsWith('devise/') ? templates.matching(template.replace('devise', HOLE)) : undefined;
    const classes = isUpdate ? [] : ['.rb', '_view.rb'].map((end) => `${folder}app/views/${template}${end}`);
    const path =
      names.map((one) => templates.find(one, isUpdate)).find(Boolean) ??
      scoped?.[0] ??
      classes.find((one) => sources.layout.has(one));
    if (!path) return undefined;
    const layouts = isUpdate || /\/_[^/]*$/.test(path) ? [] : layoutsOf(lineage, name, (one) => templates.find(one));
    const urls = controllers?.endingsOf(action)?.find((ending) => ending.template === template)?.urls;
    const renderer = new Renderer(project, action, folders, urls, urlHelpersOf(lineage));
    const html = renderer.page(path, layouts);
    if (html === undefined) return undefined;
    return new RenderedPage(
      html,
      renderer.unread,
      renderer.isScripted,
      renderer.markup,
      new Destinations(routes, action),
    );
  };

  const pages = new Map<string, Kept<Page | undefined>>();
  const pageOf: Views['pageOf'] = (template, action, isUpdate = false) =>
    remembered(pages, `${template} ${action} ${isUpdate}`, () =>
      unlessTooDeep(() => build(template, action, isUpdate)),
    );
  const keysOf = keyFinder(sources, folder);
  const handlers = new Map<string, Kept<boolean>>();
  let modals: string | undefined;
  let scripts: string | undefined;
  return {
    pageOf,
    pagesWith(label) {
      const keys = keysOf(label);
      const has = (text: string, word: string): boolean =>
        text.includes(word) && new RegExp(`(?<!\\w)${escapeRegExp(word)}(?![\\w.])`).test(text);
      const holds = ([name, text]: [string, string]): boolean =>
        [label, ...keys.map((key) => key.replace(`${scopeOf(`app/views/${name}`)}.`, '.'))].some((word) =>
          has(text, word),
        );
      const names = new Set(
        templates
          .sourceTexts()
          .filter(holds)
          .map(([name]) => name),
      );
      return names.size > MOST_HOLDERS
        ? []
        : [...names].flatMap((name) => pageOf(name, name.replace(/\/(?=[^/]*$)/, '#')) ?? []);
    },
    submits: (script) => remembered(handlers, script, () => submitsForm(script, sources, folder)),
    mayBeInModal(text) {
      modals ??= templates
        .sourceTexts()
        .map((both) => both.join('\n'))
        .filter((one) => /modal|dialog/i.test(one))
        .join('\n');
      return modals.includes(text);
    },
    isInScripts(text) {
      scripts ??= files
        .filter((path) => path.startsWith(folder) && SCRIPT.test(path.slice(folder.length)))
        .map((path) => sources.text(path) ?? '')
        .join('\n');
      return scripts.includes(text);
    },
  };
}
