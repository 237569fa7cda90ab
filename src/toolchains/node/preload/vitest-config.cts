/** Part of testworth. Reporters that put Vitest's settings right, where no flag can. */
import fs = require('node:fs');
import modules = require('node:module');
import url = require('node:url');

interface Reporter {
  onInit?(vitest: Vitest): unknown;
}

type ReporterClass = new (options: unknown) => Reporter;

interface ViteConfig {
  mode: string;
  configFile?: string;
  configFileDependencies: string[];
  inlineConfig: { configLoader?: string };
  test?: { reporters?: unknown };
}

interface Vitest {
  reporters: Reporter[];
  config: { reporters: unknown };
  vite?: { config: ViteConfig };
  coverageProvider?: { options?: { thresholds?: unknown } };
  import(name: string): Promise<{ default: ReporterClass }>;
}

/** Vitest's own that only print, as `default` does. */
const PRINTS = /^(?:default|basic|verbose|dot|tree|agent|minimal)$/;

function importFrom(entry: string, name: string): Promise<Record<string, unknown>> {
  return import(url.pathToFileURL(modules.createRequire(entry).resolve(name)).href);
}

async function reportersInConfig(entry: string, { vite, config }: Vitest): Promise<unknown> {
  if (!vite || vite.config.test?.reporters !== config.reporters) return vite?.config.test?.reporters;
  // From Vitest 5 on, the flag's reporters have overwritten them.
  const { mode, configFile, configFileDependencies, inlineConfig } = vite.config;
  if (
    !configFileDependencies.some((file) => fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('reporters'))
  )
    return [];
  const load = (await importFrom(entry, 'vite')).loadConfigFromFile as (
    ...args: unknown[]
  ) => Promise<{ config: ViteConfig } | null>;
  const loaded = await load(
    { command: 'serve', mode },
    configFile,
    undefined,
    'silent',
    undefined,
    inlineConfig.configLoader,
  );
  return loaded?.config.test?.reporters;
}

/** A `--reporter` flag displaces the config's reporters. This one brings them back. */
export function configuredReporters(entry: string): unknown {
  const classOf = async (name: string, vitest: Vitest): Promise<ReporterClass> => {
    for (const home of ['vitest/node', 'vitest/reporters']) {
      const ReportersMap = (await importFrom(entry, home)).ReportersMap as Record<string, ReporterClass> | undefined;
      if (ReportersMap?.[name]) return ReportersMap[name];
      if (ReportersMap) break;
    }
    return (await vitest.import(name === 'html' ? '@vitest/ui/reporter' : name)).default;
  };
  return class {
    async onInit(vitest: Vitest): Promise<void> {
      const configured = [(await reportersInConfig(entry, vitest)) ?? []].flat();
      if (configured.length === 0 && vitest.vite && process.env.GITHUB_ACTIONS === 'true')
        configured.push('github-actions');
      for (const one of configured) {
        const [given, options = {}] = [one].flat() as [string | Reporter, unknown];
        if (typeof given === 'string' && PRINTS.test(given)) continue;
        const reporter = typeof given === 'string' ? new (await classOf(given, vitest))(options) : given;
        vitest.reporters.push(reporter);
        await reporter.onInit?.(vitest);
      }
    }
  };
}

export function withoutThresholds(): unknown {
  return class {
    onInit({ coverageProvider }: Vitest): void {
      delete coverageProvider?.options?.thresholds;
    }
  };
}
