import type { Workspace } from '../../../analysis/workspace/index.js';
import type { Stack } from '../reading.js';
import { componentTestsShowing } from '../web/index.js';
import { readControllers } from './controllers/index.js';
import { translator } from './controllers/locales.js';
import { RailsReader } from './reader.js';
import { readRoutes } from './routes/index.js';
import { readViews } from './views/index.js';

/** The nearest folder above that has a routes file, or else the one that holds `spec` or `test`. */
function applicationFolder({ layout }: Workspace, path: string): string {
  const folders = path.split('/').map((_, depth, parts) =>
    parts
      .slice(0, depth)
      .map((part) => `${part}/`)
      .join(''),
  );
  const routed = folders.findLast((folder) => layout.has(`${folder}config/routes.rb`));
  return routed ?? /^(.*?)(?<![^/])(?:spec|test)\//.exec(path)?.[1] ?? '';
}

export async function openRails(workspace: Workspace, folder: string): Promise<Stack> {
  const { layout, linker } = workspace;
  const { sources } = linker;
  const components = await componentTestsShowing(workspace);
  const paths = layout.files.filter((path) => path.endsWith('.rb') && workspace.inScope(path));
  const readers = new Map<string, RailsReader>();
  for (const home of new Set(paths.map((path) => applicationFolder(workspace, path)))) {
    const routes = readRoutes(sources, home);
    const controllers = readControllers(sources, home, routes);
    const views = await readViews(sources, home, routes, controllers);
    readers.set(
      home,
      new RailsReader(
        linker,
        { folder: home, routes, controllers, views, translate: translator(sources, home) },
        components,
        folder,
      ),
    );
  }
  return {
    read: (test) => readers.get(applicationFolder(workspace, test.file.path))?.read(test) ?? [],
    lacked: () => [...readers.values()].flatMap(({ application }) => application.routes.lacked),
  };
}
