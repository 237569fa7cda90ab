import type { GeneratedFile } from '../../../host/generated.js';
import { stringify } from 'yaml';
import { type Platform, PLATFORMS } from '../../../model/smoke.js';
import type { Generated, ScheduledTier } from '../platforms/support.js';

/** The time-outs leave room for a cold build on top of the default budgets. */
const JOBS: { tier: ScheduledTier; when: string; events: string[]; minutes: number }[] = [
  { tier: 'T0', when: 'every pull request', events: ['pull_request'], minutes: 30 },
  { tier: 'T1', when: 'daily', events: ['schedule'], minutes: 45 },
  { tier: 'T2', when: 'release', events: ['push', 'release'], minutes: 120 },
];

const TRIGGERS = {
  pull_request: {},
  schedule: [{ cron: '17 3 * * *' }],
  push: { branches: ['release/**', 'release-*'] },
  release: { types: ['published'] },
  workflow_dispatch: {
    inputs: {
      tier: {
        description: 'The tier to run, with those before it',
        type: 'choice',
        options: JOBS.map(({ tier }) => tier),
        default: 'T0',
      },
    },
  },
};

export function isGeneratedWorkflow(path: string): boolean {
  return PLATFORMS.some((platform) => path === `.github/workflows/smoke-${platform}.yml`);
}

function stepsOf(tier: ScheduledTier, { setUp, steps }: Generated): object[] {
  if (steps[tier].length === 0) return [{ run: `echo 'No test is in ${tier}.'` }];
  return [{ uses: 'actions/checkout@v7', with: { 'persist-credentials': false } }, ...setUp, ...steps[tier]];
}

export function workflowFor(platform: Platform, generated: Generated): GeneratedFile {
  const jobs = JOBS.map(({ tier, when, events, minutes }) => [
    tier.toLowerCase(),
    {
      name: `${platform} ${tier} (${when})`,
      if: [...events.map((event) => `github.event_name == '${event}'`), `inputs.tier == '${tier}'`].join(' || '),
      'runs-on': generated.runsOn,
      'timeout-minutes': minutes,
      ...(generated.services?.[tier] && { services: generated.services[tier] }),
      steps: stepsOf(tier, generated),
    },
  ]);
  const workflow = {
    name: `Smoke tests (${platform})`,
    on: TRIGGERS,
    permissions: { contents: 'read', ...(generated.readsPackages && { packages: 'read' }) },
    concurrency: {
      group: '${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}',
      'cancel-in-progress': "${{ github.event_name == 'pull_request' }}",
    },
    defaults: { run: { shell: 'bash' } },
    jobs: Object.fromEntries(jobs),
  };
  const header = '# Written by `testworth smoke --generate`. Copy it into .github/workflows.\n';
  const left = (generated.notCarried ?? []).map(({ source, name }) => `# Not carried over from ${source}: ${name}\n`);
  return {
    path: `workflows/smoke-${platform}.yml`,
    content: header + [...new Set(left)].join('') + stringify(workflow, { lineWidth: 0, aliasDuplicateObjects: false }),
  };
}
