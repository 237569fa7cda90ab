/** Libraries that check by waiting, or through an HTTP client, a stream, a screen or a contract. */
import type { Call } from '../contract/names.js';
import { argument } from '../contract/terms.js';
import type { Term } from '../contract/vocabulary.js';
import { staticCall, uses } from './patterns.js';

export const UNKNOWN_KITS =
  /^(?:com\.google\.common\.(?:collect\.)?testing|com\.google\.testing|com\.tngtech\.(?:archunit|jgiven)|com\.intuit\.karate|io\.cucumber|net\.serenitybdd|org\.citrusframework|com\.consol\.citrus|au\.com\.dius\.pact|org\.jetbrains\.(?:kotlinx\.)?lincheck|org\.openrewrite\.test|com\.google\.errorprone\.\w*Test|akka\.\w*\.?testkit|org\.apache\.pekko\.\w*\.?testkit|org\.quicktheories|org\.apache\.beam\.sdk\.testing|org\.assertj\.swing|com\.kaspersky|io\.github\.kakaocup)/;

const usesAwaitility = uses(/\bawaitility\b/);
const usesBrowser = uses(/^(?:org\.openqa\.selenium|io\.appium)\b/);

/** `future.get(1, SECONDS)` */
function hasTimeLimit(call: Call): boolean {
  const unit = argument(call, 1);
  return unit?.kind === 'chain' && /SECONDS$|^MINUTES$/.test(unit.links.at(-1)?.name ?? '');
}

function check(match: RegExp, library?: RegExp): Term {
  return { match, when: library && uses(library), is: 'check', style: 'assertion' };
}

/** These fail with an ordinary exception, which tests often catch to learn that something is absent. */
function query(match: RegExp, when?: Term['when']): Term {
  return { match, when, is: 'check', style: 'query', caughtBy: null };
}

export const libraryTerms: Term[] = [
  query(/\.until(?:Asserted|True|False|Atomic|Adder|Accumulator|Call)?\(\)$/, usesAwaitility),
  { match: /\.until\w*\(\)$/, is: 'runs', how: 'polled' },
  {
    match: staticCall(
      'Awaitility',
      'await',
      String.raw`\(\)(?:\.(?:atMost|atLeast|poll\w+|with|and|timeout|during|ignore\w+|alias)\(\))*$`,
    ),
    when: usesAwaitility,
    is: 'unfinished-check',
    form: 'no-matcher',
  },

  {
    match: /\.get\(\)$/,
    when: hasTimeLimit,
    is: 'possible-check',
    why: 'it fails when the result does not come in time',
  },

  // REST Assured, MockMvc and WebTestClient
  check(
    /\.(?:then|expect|assertThat)\(\)(?:\.\w+\(\))*?(?<!\.(?:log|extract)\(\).*)\.(?:statusCode|statusLine|body|headers?|contentType|cookies?|time|spec|status)\(\)/,
    /restassured/,
  ),
  check(
    /\.then\(\)\.log\(\)\.\w+\(\)(?:\.(?:and|assertThat)\(\))*\.(?:statusCode|body|headers?|contentType|spec)\(\)/,
    /restassured/,
  ),
  check(/\.andExpect(?:All)?\(\)/),
  { match: /\.exchange\(\)\.expect(?:Status|Header|Cookie)\(\)$/, is: 'unfinished-check', form: 'no-matcher' },
  check(/\.expect(?:Status|Header|Cookie|Body|BodyList)\(\)\.(?!returnResult)\w+\(\)|\.exchange\(\)\.expectAll\(\)/),

  // Reactor and RxJava. A StepVerifier subscribes only when it is told to verify.
  {
    match:
      /(?:^|\.)StepVerifier\.(?:create|withVirtualTime)\(\)(?:\.(?:expect|then|assertNext|consume|record|as)\w*\(\))*$/,
    when: ({ chain }) => chain.links.some(({ name }) => name === 'create' || name === 'withVirtualTime'),
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  check(
    /(?:^|\.)StepVerifier\..*\.verify\w*\(\)|\.(?:expect|assertNext|consume|then)\w*\(\)\.verify(?:Complete|Error\w*|Timeout|ThenAssertThat)?\(\)|\.as\(\)\.verify(?:Complete|Error\w*)\(\)/,
  ),
  check(
    /\.assert(?:Value\w*|NoValues|Result|Complete|NotComplete|Completed|Error\w*|NoErrors|Failure\w*|Empty|Subscribed|Terminated|Item)\(\)/,
    /^(?:io\.reactivex|rx|io\.smallrye\.mutiny)\b/,
  ),
  check(
    /(?:^|\.)(?:Vertx)?TestContext(?:\(\))?\.(?:verify|fail(?:Now|ing\w*)?|succeeding\w*|asyncAssert\w+|checkpoint)\(\)/,
  ),
  check(
    /\.(?:expect(?:Msg|NoMsg|Message|NoMessage|Terminated)\w*|expected(?:MessageCount|BodiesReceived\w*))\(\)/,
    /^(?:akka|org\.apache\.(?:pekko|camel))\b/,
  ),

  // Contracts, architecture and properties
  {
    match: /(?:^|\.)EqualsVerifier(?:\.(?:simple|configure)\(\))?\.for\w+\(\)(?:\.(?:with|suppress|using)\w*\(\))*$/,
    when: ({ chain }) => chain.links.some(({ name }) => name.startsWith('for')),
    is: 'unfinished-check',
    form: 'no-matcher',
  },
  check(
    /(?:^|\.)(?:EqualsVerifier|ToStringVerifier|ApplicationModules)\..*\.verify\(\)$|(?:^|\.)BeanVerifier\.verify\w*\(\)$/,
  ),
  check(
    /(?:^|\.)(?:\w+Tester|CompilationTestHelper|BugCheckerRefactoringTestHelper)(?:\(\))?\.(?:.*\.)?(?:test[A-Z]\w*|test|doTest|reserializeAndAssert)\(\)$/,
    /^com\.google\.(?:common|errorprone)\b/,
  ),
  check(/\.check\(\)$/, /^com\.tngtech\.archunit\b/),
  check(/\.forAll\(\).*\.check(?:Assert)?\(\)$/),
  check(/(?:^|\.)PactVerificationContext\.verifyInteraction\(\)$|^(?:this\.)?rewriteRun\(\)$/),

  // Snapshots and screenshots
  check(
    /(?:^|\.)\w*Approvals\.verify\w*\(\)$|\.toMatchSnapshot\(\)$|(?:^|\.)expectSelfie\(\).*\.to(?:Be|Match)\w*\(\)/,
  ),
  check(
    /(?:^|\.)Paparazzi(?:\(\))?\.(?:snapshot|gif)\(\)$|(?:^|\.)(?:captureRoboImage|compareScreenshot)\(\)$|(?:^|\.)Screenshot\.snap\w*\(\).*\.record\(\)$/,
  ),

  // Espresso, Selenide, Selenium and Playwright
  check(/(?:^|\.)(?:onView|onData|onWebView)\(\).*\.check\(\)|(?:^|\.)ViewInteraction\.check\(\)/),
  check(/\.check\(\)$/, /\.test\.espresso\b/),
  check(staticCall('Intents', 'intended')),
  {
    match: /(?:^|\.)(?:onView|onData)\(\).*\.perform\(\)$/,
    is: 'possible-check',
    why: 'it fails when the view is not there',
  },
  check(/\.(?:should(?:Not)?(?:Be|Have)?|waitUntil|waitWhile)\(\)/, /^com\.codeborne\.selenide\b/),
  query(/(?:Wait|Wait\(\))(?:\.\w+\(\))*\.until\(\)/),
  query(/\.(?:until|findElement)\(\)/, usesBrowser),
  query(
    /\.waitFor(?:Selector|URL|Function|Condition|Response|Request|Popup|Download)?\(\)/,
    uses(/^com\.microsoft\.playwright\b/),
  ),
];
