/** A layout that notes each question. Every run asks them again, so nothing need know what an answer rests on. */
import type { Layout } from '../../../model/layout.js';
import type { Project, TestSearch } from '../../../model/project.js';
import type { DependencyLog } from './dependency-log.js';

function idOf({ stack, name = '', directory }: Project): string {
  return `${stack} ${name} /${directory}`;
}

/** By id. */
function loggedProjects(projects: readonly Project[], log: DependencyLog): Map<string, Project> {
  const byId = new Map(projects.map((project) => [idOf(project), project]));
  const searchAt = (id: string, index: string): TestSearch | undefined => byId.get(id)?.searches()[Number(index)];
  const moduleNames = log.repeated('moduleNames', (id: string) => byId.get(id)?.moduleNames);
  const frameworks = log.repeated('frameworks', (id: string) => byId.get(id)?.frameworks);
  const runnerSettings = log.repeated('runnerSettings', (id: string) => byId.get(id)?.runnerSettings);
  const isLibrary = log.repeated('isLibrary', (id: string) => byId.get(id)?.isLibrary());
  const testTarget = log.repeated('testTarget', (id: string, path: string) => byId.get(id)?.testTargetOf?.(path));
  const searches = log.repeated('searches', (id: string) =>
    byId
      .get(id)
      ?.searches()
      .map(({ loads, excludes, ...rest }) => ({ ...rest, loads: Boolean(loads), excludes: Boolean(excludes) })),
  );
  const takes = log.repeated('takes', (id: string, index: string, how: 'loads' | 'excludes', path: string) =>
    Boolean(searchAt(id, index)?.[how]?.(path)),
  );
  const logged = (id: string, { directory, stack, name }: Project): Project => {
    let own: TestSearch[] | undefined;
    return {
      directory,
      stack,
      name,
      get moduleNames() {
        return moduleNames(id)!;
      },
      get frameworks() {
        return frameworks(id)!;
      },
      get runnerSettings() {
        return runnerSettings(id)!;
      },
      testTargetOf: (path) => testTarget(id, path),
      isLibrary: () => isLibrary(id)!,
      searches() {
        const found = searches(id)!;
        return (own ??= found.map(({ loads, excludes, ...rest }, index) => ({
          ...rest,
          ...(loads && { loads: (path: string) => takes(id, String(index), 'loads', path) }),
          ...(excludes && { excludes: (path: string) => takes(id, String(index), 'excludes', path) }),
        })));
      },
    };
  };
  return new Map([...byId].map(([id, project]) => [id, logged(id, project)]));
}

export function loggedLayout(layout: Layout, log: DependencyLog): Layout {
  const projects = loggedProjects(layout.projects, log);
  const all = [...projects.values()];
  const ids = new Map(layout.projects.map((project) => [project, idOf(project)]));
  const projectId = log.repeated('project', (path: string) => ids.get(layout.projectOf(path)!));
  const whole = log.repeated('whole', (part: 'files' | 'omitted' | 'warnings' | 'projects') =>
    part === 'projects' ? [...projects.keys()] : layout[part],
  );
  return {
    root: layout.root,
    get files() {
      whole('files');
      return layout.files;
    },
    get omitted() {
      whole('omitted');
      return layout.omitted;
    },
    get warnings() {
      whole('warnings');
      return layout.warnings;
    },
    get projects() {
      whole('projects');
      return all;
    },
    languageOf: layout.languageOf,
    has: log.repeated('has', layout.has),
    filesIn: log.repeated('filesIn', layout.filesIn),
    projectOf: (path) => projects.get(projectId(path) ?? ''),
    roleOf: log.repeated('role', layout.roleOf),
    configuredLayerOf: log.repeated('configuredLayer', layout.configuredLayerOf),
    declaredLayerOf: log.repeated('declaredLayer', layout.declaredLayerOf),
    folderLayerOf: log.repeated('folderLayer', layout.folderLayerOf),
  };
}
