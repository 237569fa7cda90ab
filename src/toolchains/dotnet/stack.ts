import { posix } from 'node:path';
import { areTestsOf } from '../../model/file-names.js';
import type { Manifests } from '../manifests.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';

const FRAMEWORKS = {
  xunit: /(?:Include|Sdk)\s*=\s*["']xunit\b|id="xunit"/i,
  nunit: /(?:Include|Sdk)\s*=\s*["']nunit|id="nunit"/i,
  mstest: /(?:Include|Sdk|<Sdk Name)\s*=\s*["']mstest|id="mstest|UnitTestFramework/i,
  tunit: /Include\s*=\s*["']TUnit(?:\.(?:Core|Engine|Playwright))?["']/i,
};

export const dotnet: Stack = {
  family: 'dotnet',
  marker: /\.(?:csproj|slnx?)$/,
  isLibrary: (directory, manifests) =>
    manifests.tree
      .filesBelow(directory)
      .some(
        (path) =>
          /\.(?:csproj|props|targets)$/.test(path) && /<Package(?:Id|License\w+|Tags)>/.test(manifests.text(path)),
      ),
  read(directory, manifests) {
    const text = buildText(directory, /\.(?:csproj|props|targets)$|^packages\.config$/, manifests);
    const files = manifests.tree.namedIn(directory, /\.(?:cs|fs|vb)proj$/);
    const moduleNames = files.map((file) => ({ name: posix.parse(file).name, folder: directory }));
    return { stack: 'dotnet', frameworks: frameworksIn(text, FRAMEWORKS), moduleNames: () => moduleNames };
  },
};

/** A project that a test runner runs, whatever it is called, unless it holds the tested code too. */
export function isTestProject(directory: string, manifests: Manifests): boolean {
  const text = buildText(directory, /\.csproj$/, manifests);
  if (!/Microsoft\.NET\.Test\.Sdk|MSTest\.Sdk|Include="(?:TUnit|xunit\.v3)"|<IsTestProject>\s*true/i.test(text))
    return false;
  const code = manifests.tree.codeBelow(directory, 'dotnet');
  return !areTestsOf(code, code);
}
