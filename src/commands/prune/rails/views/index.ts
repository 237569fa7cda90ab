import type { Sources } from '../../../../analysis/link/sources.js';
import { walk } from '../../../../model/traverse.js';
import { methodsOf } from '../../ruby/declarations.js';
import type { Page, Routes, Views } from '../application.js';
import { translator } from '../controllers/locales.js';
import { Destinations } from './destinations.js';
import { loadLexer, Templates } from './erb.js';
import { layoutsOf, lineageOf } from './lineage.js';
import { Markup } from './markup.js';
import { RenderedPage } from './page.js';
import type { Project } from './project.js';
import { Renderer } from './renderer.js';

/** Rails gives every view the methods of every helper module. */
function helpersIn(paths: readonly string[], sources: Sources): Project['helpers'] {
  const helpers: Project['helpers'] = new Map();
  for (const file of paths.flatMap((path) => sources.file(path) ?? [])) {
    for (const step of file.facts.steps) {
      walk(step, (code) => {
        const methods = code.kind === 'type' && code.modifiers.includes('module') ? methodsOf(code) : [];
        for (const routine of methods) {
          if (routine.name && !routine.modifiers.includes('static')) helpers.set(routine.name, { routine, file });
        }
      });
    }
  }
  return helpers;
}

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
export async function readViews(sources: Sources, folder: string, routes: Routes): Promise<Views> {
  const templates = new Templates(sources, folder, await loadLexer());
  const isHelperFile = (path: string): boolean => path.startsWith(`${folder}app/helpers/`) && path.endsWith('.rb');
  const project: Project = {
    sources,
    templates,
    helpers: helpersIn(sources.layout.files.filter(isHelperFile), sources),
    isHelperFile,
    markup: new Markup(),
    fixedParts: new Map(),
    translate: translator(sources, folder),
  };

  const build = (template: string, action: string): Page | undefined => {
    const [controller = '', name = ''] = action.split('#');
    const lineage = lineageOf(controller, sources, folder);
    const folders = [...lineage.map((ancestor) => ancestor.name), template.replace(/\/[^/]*$/, '')];
    // An action of the controller's own may render a template that it inherits.
    const inherited = template.startsWith(`${controller}/`) ? folders : [];
    const names = [template, ...inherited.map((one) => one + template.slice(controller.length))];
    const path = names.map((one) => templates.find(one)).find(Boolean);
    if (!path) return undefined;
    const layouts = /\/_[^/]*$/.test(path) ? [] : layoutsOf(lineage, name, (one) => templates.find(one));
    const renderer = new Renderer(project, action, folders);
    const html = renderer.page(path, layouts);
    if (html === undefined) return undefined;
    return new RenderedPage(html, [...renderer.unread], renderer.markup, new Destinations(routes, action));
  };

  const pages = new Map<string, Page | undefined>();
  let modals: string | undefined;
  return {
    mayBeInModal: (text) => (modals ??= templates.withModals()).includes(text),
    pageOf(template, action) {
      const key = `${template} ${action}`;
      if (!pages.has(key))
        pages.set(
          key,
          unlessTooDeep(() => build(template, action)),
        );
      return pages.get(key);
    },
  };
}
