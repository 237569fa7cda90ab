/** Assertion, snapshot, mock and property libraries. A method is matched by name where its receiver's type is lost. */
import { textHas } from '../contract/file-text.js';
import type { Call } from '../contract/names.js';
import type { Term } from '../contract/vocabulary.js';

function uses(crates: RegExp): (call: Call) => boolean {
  const isNamedIn = textHas(crates);
  return ({ scope }) => isNamedIn(scope.file);
}

const ASSERTION = { is: 'check', style: 'assertion' } as const;
const EXPECTATION = { is: 'check', style: 'expectation' } as const;
const FLUENT = uses(/\b(?:spectral|speculoos|assertor|fluent_asserter)\b/);

export const libraryTerms: Term[] = [
  { match: /^(?:std\.|core\.)?matches!\(\)$/, is: 'unfinished-check', form: 'bare-comparison' },
  {
    match:
      /^~?(?:const_assert\w*|static_assert\w*|assert_(?:(?:not_)?impl\w*|type_\w+|eq_(?:size|align)\w*|obj_safe|fields|trait_\w+|cfg))!\(\)/,
    is: 'check',
    style: 'type',
  },
  {
    match: /^(?:\w+\.)*assert_that!?\(\)$/,
    is: 'unfinished-check',
    form: 'no-matcher',
    when: (call) => FLUENT(call) && call.links.at(-1)?.args?.length === 1,
  },
  { match: /^(?:\w+\.)*(?:assert_that|asserting)!?\(\)\.\w+/, ...ASSERTION },
  // insta, tokio-test, assert_matches, claims, approx, more-asserts and their like.
  { match: /^~?(?:\w+_)?assert(?:_\w+)?!\(\)/, ...ASSERTION, native: true },
  {
    match: /^(?:check|(?:verify|expect)_(?:that|pred|eq|ne|true|false|[lg][te]|near|float_eq)|fail|add_failure)!\(\)/,
    ...ASSERTION,
  },
  { match: /^~?expect(?:_file)?!\(\)\.assert_\w+\(\)|^expect_test\..*\.assert_\w+\(\)/, ...ASSERTION },
  {
    match:
      /^(?:serde_test|snapbox|insta|similar_asserts|assert_json_diff|testing_logger)\.(?:\w+\.)*(?:assert\w*|validate)\(\)/,
    ...ASSERTION,
  },

  { match: /^snapbox\.Assert\..*\.(?:eq|matches|subset)\w*\(\)|(?:^|[.~])itertools\.assert_equal\(\)/, ...ASSERTION },

  // assert_cmd, snapbox, assert_fs and axum-test.
  { match: /\.assert\(\)\.(?:[\w()]+\.)*(?:success|failure|interrupted|code|stdout\w*|stderr\w*)\(\)/, ...ASSERTION },
  { match: /^assert_cmd\..*\.assert\(\)$/, is: 'unfinished-check', form: 'no-matcher' },
  { match: /^(?:mockito|httpmock|wiremock)\..*\.(?:assert\w*|verify)\(\)/, is: 'check', style: 'verification' },
  { match: /^(?!~)[a-z]\w*\..*\.assert(?:_\w+)?\(\)/, ...ASSERTION },
  {
    match:
      /^trybuild\..*\.(?:pass|compile_fail)\(\)|^(?:trycmd|macrotest|compiletest_rs|ui_test|datatest|goldenfile)\..*\(\)/,
    ...ASSERTION,
  },

  // mockall fails a call that is missing only where a count is set, and a call whose arguments match nothing.
  { match: /\.expect_\w+\(\)\.(?:[\w()]+\.)*(?:times|once|never|with|withf|withf_st|in_sequence)\(\)/, ...EXPECTATION },
  { match: /\.checkpoint\(\)$/, is: 'check', style: 'verification', when: uses(/\bmockall\b|\bMock[A-Z]/) },
  { match: /^tokio_test\.io\.Builder\..*\b(?:read|write)\(\)/, ...EXPECTATION },
  {
    match: /\.expect_\w+\(\)\.(?:[\w()]+\.)*return(?:ing|_const|_once|_var)(?:_st)?\(\)/,
    is: 'possible-check',
    why: 'a mock fails on a call that it does not expect',
  },
  { match: /\.(?:returning|return_once)(?:_st)?\(\)$/, is: 'runs', how: 'aside' },

  { match: /^quickcheck\.(?:quickcheck|QuickCheck\..*\.quickcheck)\(\)/, ...ASSERTION },
  {
    match: /(?:^|[.~])(?:loom\.model|loom\.model\.Builder\..*\.check|shuttle\.check\w*)\(\)/,
    is: 'possible-check',
    why: 'the model checker fails on a deadlock, a race or a leak',
  },
  {
    match: /^(?:\w+_)?(?:test|check|verify|expect|snapshot|should|must|unwrap|compare|roundtrip|ok|eq|t)(?:_\w+)?!\(\)/,
    is: 'possible-check',
    why: 'it is a macro of another crate',
  },
];
