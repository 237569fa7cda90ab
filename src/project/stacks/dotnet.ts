import { buildText, frameworksIn, type Stack } from './stack.js';

const FRAMEWORKS = {
  xunit: /(?:Include|Sdk)\s*=\s*["']xunit\b|id="xunit"/i,
  nunit: /(?:Include|Sdk)\s*=\s*["']nunit|id="nunit"/i,
  mstest: /(?:Include|Sdk)\s*=\s*["']mstest|id="mstest|UnitTestFramework/i,
};

export const dotnet: Stack = {
  family: 'dotnet',
  marker: /\.(?:csproj|slnx?)$/,
  read(directory, manifests) {
    const text = buildText(directory, /\.(?:csproj|props|targets)$|^packages\.config$/, manifests);
    return { stack: 'dotnet', frameworks: frameworksIn(text, FRAMEWORKS) };
  },
};
