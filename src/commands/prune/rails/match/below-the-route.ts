/** Tests of an action's views, model, policy and services. They never prove the route, so their evidence is weak. */
import type { Citation, Support } from '../../reading.js';
import type { Application } from '../application.js';
import { controllerOf, type Exchange, isWrite, methodOf, type Outcome } from '../story/story.js';
import { implies } from '../story/wording.js';
import type { LowerTest, LowerTests } from './lower-tests.js';
import { modelOf } from './models.js';

/** Methods that every model or service has, and that say nothing about which behaviour is tested. */
const COMMON =
  /^(?:new|create!?|save!?|update!?|destroy!?|find\w*|first|last|all|count|size|where|order|includes|id|name|errors|valid\?|present\?|any\?|nil\?|empty\?|blank\?|each|map|to_\w+|merge|join|now|today|current|zone|ago|days?|organization|user|\W+)$/;

function outcomesOf({ story }: LowerTest): Outcome[] {
  return story.exchanges.flatMap(({ outcomes }) => outcomes);
}

function weak(test: LowerTest, shortfall: string, distance: number): Support {
  return { test: test.citation, strength: 'weak', shortfall, doubts: [], distance, isBelowRoute: true };
}

function ofView(own: Outcome, exchange: Exchange, tests: LowerTests): Support[] {
  const { value } = own;
  const action = exchange.landing;
  if (!value || !action) return [];
  return tests.about(`views/${controllerOf(action)}`).flatMap((test) => {
    const shows = outcomesOf(test).some(
      (other) => other.positive === own.positive && other.value && implies(other.value, value),
    );
    return shows ? [weak(test, 'renders the template with data of its own, and not through the action', 1)] : [];
  });
}

function ofModel(own: Outcome, exchange: Exchange, test: LowerTest, used: ReadonlySet<string>): Support | undefined {
  const outcomes = outcomesOf(test);
  const attribute = own.kind === 'attribute' ? own.subject.replace(/^.*\./, '') : undefined;
  if (exchange.branch === 'invalid') {
    const blanks = [...exchange.parameters].flatMap(([key, { value }]) => (value === '' ? [key] : []));
    const cause =
      exchange.input === 'duplicate' ? /unique/ : exchange.input === 'blank' ? /presence|nil|be_(?:in)?valid/ : /./;
    const refusals = outcomes.filter(
      ({ kind, positive, subject }) => kind === 'validation' && positive && cause.test(subject),
    );
    const isExact = refusals.some(({ subject }) => blanks.some((key) => subject.includes(key)));
    if (refusals.length > 0) return weak(test, 'checks the validation on the model only', isExact ? 2 : 3);
  }
  const shared = [...test.called].find((name) => used.has(name) && !COMMON.test(name));
  const isSameAttribute = outcomes.some(
    (other) =>
      other.kind === 'attribute' &&
      other.subject.endsWith(`.${attribute}`) &&
      other.value?.literal === own.value?.literal,
  );
  const showsData =
    own.kind === 'attribute' ||
    own.kind === 'count' ||
    exchange.parameters.size > 0 ||
    /^[\d$.,]+$/.test(own.value?.literal ?? '');
  if (!shared || outcomes.length === 0 || !showsData || exchange.branch !== 'success') return undefined;
  return weak(test, `checks ${shared} on the model only`, isSameAttribute ? 2 : 3);
}

export type ComponentTests = (text: string, positive: boolean) => Citation[];

/** A single word is in too many components to mean this one. */
export function ofComponents({ kind, value, positive }: Outcome, showing: ComponentTests): Support[] {
  const isPhrase = kind === 'text' && value && !value.symbolic.includes('‹') && /\S\s+\S/.test(value.literal);
  const shortfall = 'renders the component with props of its own';
  return (isPhrase ? showing(value.literal, positive) : []).map((test) => ({
    test,
    strength: 'weak',
    shortfall,
    doubts: [],
    distance: 1,
  }));
}

export function belowTheRoute(
  own: Outcome,
  exchange: Exchange,
  tests: LowerTests,
  { controllers }: Application,
): Support[] {
  const action = exchange.destination?.action;
  if (!action) return [];
  const model = modelOf(action);
  const used = controllers.namesUsedBy(action, 'itself');
  const isAboutAccess = exchange.branch === 'denied' || (!own.positive && own.kind === 'element');
  const asked = `${methodOf(action)}?`;
  const services = [...used].filter((name) => /^[A-Z].*(?:Service|Query|Command|Form|Interactor)$/.test(name));
  return [
    ...ofView(own, exchange, tests),
    ...tests.about(model).flatMap((test) => (test.type === 'model' && ofModel(own, exchange, test, used)) || []),
    ...(isAboutAccess ? tests.about(`${model}_policy`) : [])
      .filter((test) => test.called.has(asked) || outcomesOf(test).some(({ subject }) => /permit|forbid/.test(subject)))
      .map((test) => weak(test, 'checks the policy only', 2)),
    ...(exchange.branch !== 'denied' && isWrite(exchange) ? services : []).flatMap((service) =>
      tests
        .about(service)
        .filter((test) => test.described === service && outcomesOf(test).length > 0)
        .map((test) =>
          weak(test, `checks ${service} only`, outcomesOf(test).some(({ kind }) => kind === own.kind) ? 3 : 4),
        ),
    ),
  ];
}
