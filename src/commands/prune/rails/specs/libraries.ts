/** Whose a class is that no test file defines: the application's, a library's, or nobody's that is known. */
import type { CodeFile, Repository } from '../../../../analysis/languages/contract/names.js';
import { callsOf, type Invocation } from '../../ruby/values.js';
import { ELEMENT, PAGE } from './events.js';
import { isTestSide } from './examples.js';

/** Ruby's own, Rails' and those of the usual test gems. */
const LIBRARY =
  /^(?:Time\w*|Date\w*|Rails|F?Faker|JSON|YAML|Psych|CSV|ENV|File\w*|Dir|IO|StringIO|Pathname|I18n|Nokogiri|Capybara|URI|CGI|ERB|Base64|Digest|OpenSSL|Zlib|Marshal|Encoding|SecureRandom|Random|Math|Kernel|Regexp|Gem|Rake|Flipper|Factory\w+|Fabricate|Rack|Selenium|Devise|Warden|WebMock|Minitest|RSpec|Act(?:ion|ive)\w+|Set|Hash|Array|String|Integer|Float|Struct|OpenStruct|Tempfile|Sidekiq|Delayed)$/;
/** What these send is a request that the story would lack. */
const CLIENT = /^(?:Net|Faraday|HTTP|RestClient|Excon|Typhoeus|Mechanize|Watir|Ferrum|SitePrism)/;

/** What any model or library class may be asked, with no effect on the page. */
export const QUERY =
  /^(?:new|create!?|find\w*|first|last|all|count|where|exists\?|default|name|to_s|\[\]|order|pluck|sum|sole)$/;

const gems = new WeakMap<Repository, Set<string>>();

/** In lower case. `IceCube` is of ice_cube, `StatsD` of statsd-instrument and `StripeMock` of stripe-ruby-mock. */
function modulesOfGems(repository: Repository): Set<string> {
  let names = gems.get(repository);
  if (!names) {
    const paths = repository.layout.files.filter((path) => /(?:^|\/)Gemfile(?:\.lock|\.d\/.*)?$|\.gemspec$/.test(path));
    const text = paths.map((path) => repository.text(path) ?? '').join('\n');
    const found = [...text.matchAll(/(?:^\s*gem|_dependency)[ (]+["']([\w-]+)|^ {4}([\w-]+) \(/gm)].flatMap(
      ([, listed, locked]) => {
        const [first = '', ...rest] = (listed ?? locked!).toLowerCase().split(/[_-]/);
        return ['', rest[0], rest.at(-1), rest.join('')].map((more = '') => first + more);
      },
    );
    gems.set(repository, (names = new Set(found)));
  }
  return names;
}

export function isLibrary(constant: string, repository: Repository): boolean {
  const top = constant.replace(/^::/, '').replace(/::.*/, '');
  return LIBRARY.test(top) || (!CLIENT.test(top) && modulesOfGems(repository).has(top.toLowerCase()));
}

/** The application's files that declare a class or a method of this name. */
export function productionFilesOf(name: string, from: CodeFile, repository: Repository): string[] {
  return repository.filesDeclaring(name.replace(/^.*::/, ''), from).filter((path) => !isTestSide(path, repository));
}

/** The class that is called, unless it is known: a page object that was not found looks like any other class. */
export function strangerIn(
  { receiver, name, args }: Invocation,
  from: CodeFile,
  repository: Repository,
): string | undefined {
  const [first] = callsOf(receiver);
  const isFresh = first === receiver || (receiver?.kind === 'term' && receiver.name === 'new');
  if (!first || !isFresh || !/^[A-Z]/.test(first.name) || QUERY.test(name)) return undefined;
  const isGivenPage = args.some((one) => one.kind === 'term' && (one.name === PAGE || one.name === ELEMENT));
  const isKnown = isLibrary(first.name, repository)
    ? !isGivenPage
    : productionFilesOf(first.name, from, repository).length > 0;
  return isKnown ? undefined : first.name;
}
