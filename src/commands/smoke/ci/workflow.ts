import type { GeneratedFile } from '../../../host/generated.js';
import { stringify } from 'yaml';
import { type Platform, PLATFORMS, type TierSummary } from '../../../model/smoke.js';
import { recordOf } from '../../../toolchains/manifests.js';
import type { Generated, ScheduledTier } from '../platforms/support.js';
import { actionOf, isCheckout } from './carried.js';

const COLD_BUILD_MINUTES = 20;
const MARGIN = 1.5;

/** `minutes` is the shortest time-out. */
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
  const all = [...setUp, ...steps[tier]];
  // Each checkout cleans the folder, so there is one, with the options of all.
  const checkouts = all.filter(isCheckout);
  const [first = { uses: 'actions/checkout@v7' }] = checkouts;
  const inputs = checkouts
    .filter(({ uses }) => actionOf(uses) === actionOf(first.uses))
    .map((step) => recordOf(step.with));
  const others = checkouts.filter(({ uses }) => actionOf(uses) !== actionOf(first.uses));
  return [
    { ...first, with: Object.assign({}, ...inputs, { 'persist-credentials': false }) },
    ...all.filter((step) => !isCheckout(step) || others.includes(step)),
  ];
}

function minutesFor(tier: ScheduledTier, tiers: readonly TierSummary[]): number {
  const seconds = tiers.find((each) => each.tier === tier)?.runSeconds ?? 0;
  return COLD_BUILD_MINUTES + Math.ceil((seconds * MARGIN) / 600) * 10;
}

/** `tiers` are the platform's own. */
export function workflowFor(platform: Platform, generated: Generated, tiers: readonly TierSummary[]): GeneratedFile {
  const jobs = JOBS.map(({ tier, when, events, minutes }) => [
    tier.toLowerCase(),
    {
      name: `${platform} ${tier} (${when})`,
      if: [...events.map((event) => `github.event_name == '${event}'`), `inputs.tier == '${tier}'`].join(' || '),
      'runs-on': generated.runsOn,
      'timeout-minutes': Math.max(minutes, minutesFor(tier, tiers)),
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
  const left = (generated.notCarried ?? []).map(({ source, what }) => `# Not carried over from ${source}: ${what}\n`);
  return {
    path: `workflows/smoke-${platform}.yml`,
    content: header + [...new Set(left)].join('') + stringify(workflow, { lineWidth: 0, aliasDuplicateObjects: false }),
  };
}
