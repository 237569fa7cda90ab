/** The story of a test that sends its requests itself, or sends none. */
import { textOf, truthOf, NIL, type Value } from '../../ruby/values.js';
import type { Application, Destination } from '../application.js';
import type { Event } from '../specs/events.js';
import { entriesOf } from './input.js';
import type { Story } from './story.js';
import { Teller } from './teller.js';

type Request = Extract<Event, { kind: 'request' }>;

/** `controller` is set for a controller spec, which names an action and not a URL. */
function destinationOf(
  { verb, target }: Request,
  { routes }: Application,
  controller?: string,
): Destination | undefined {
  const method = controller && textOf(target)?.match(/^\w+$/)?.[0];
  return method
    ? routes.routesTo(`${controller}#${method}`).find((route) => route.verb === verb)
    : routes.resolve(verb, target);
}

function send(event: Request, teller: Teller, controller: string | undefined): void {
  const { options } = event;
  const destination = destinationOf(event, teller.application, controller);
  const inPath = new Set(destination?.path.match(/(?<=:)\w+/g));
  const given = entriesOf(options.get('params'));
  const entries = given.filter(({ key }) => !inPath.has(key));
  const isScript = truthOf(options.get('xhr') ?? NIL) !== false;
  const format =
    textOf(options.get('as') ?? options.get('format')) ??
    (isScript ? 'js' : /\/(json|xml|csv)/.exec(teller.cast.spell(options.get('headers')))?.[1]);
  const ids = given.filter(({ key }) => inPath.has(key)).map(({ value }) => value);
  const url: Value = ids.length > 0 ? { kind: 'list', items: ids } : event.target;
  const exchange = teller.send({ destination, deed: 'an unknown request', how: 'request', url, entries, format });
  for (const key of options.keys()) {
    if (!/^(?:params|as|format|xhr)$/.test(key)) exchange.doubts.push(`the lower test sends ${key} of its own`);
  }
}

/** Its exchanges are not settled: that takes the controller's code, which is read only for an action that is asked about. */
export function lowerStory(events: readonly Event[], application: Application, controller?: string): Story {
  const teller = new Teller(application);
  for (const event of events) {
    teller.play(event);
    if (event.kind === 'request') send(event, teller, controller);
    else if (event.kind === 'check') teller.check(event);
    else if (event.kind === 'follow') teller.latest.isFollowed = true;
    else if (event.kind === 'render')
      teller.send({ destination: undefined, deed: event.template ?? '', how: 'render' });
  }

  return teller.story;
}
