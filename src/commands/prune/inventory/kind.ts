/** Which tests drive a browser. */
import type { Span } from '../../../model/code.js';
import type { Mark, TestCase, TestFile } from '../../../model/tests.js';
import type { ReadFile, Workspace } from '../../../analysis/workspace/index.js';

export type StackId = 'rails' | 'web';

const BROWSER_FOLDER = /(?:^|\/)(?:(?:spec|test)\/(?:system|features?)|selenium)\//;
const BROWSER_TYPE = /^(?:system|feature)$/;
const LOWER_TYPE = /^(?:request|controller|model|view|helper|mailer|job|routing|channel|component|policy|api)$/;
const BROWSER_CLASS = /^[ \t]*class\s.*<\s*[\w:]*SystemTest(?:Case)?\b/m;
/** A visitor of a syntax tree has `visit` too, and is given no address. */
const RUBY_DRIVES =
  /^[^#\n]*(?:(?<![.\w])(?:page\.)?visit[ (]+(?:["']|[\w.]*(?:_path|_url)\b)|\.navigate\.to\b|\bSelenium::WebDriver\.for\b|\bWatir::Browser\b|\binclude Capybara::DSL\b)/m;
const VISITS = /^[^#\n]*(?<![.\w"'])visit[ (]+[@\w]/m;
const CAPYBARA = /\bexpect\(page\)|\b(?:click_(?:on|link|button)|fill_in|assert_(?:text|selector))\b/;
const DRIVER = /selenium|webdriver|playwright|puppeteer|pyppeteer|splinter|selenide|chromedp|go-rod|thirtyfour/i;
const DRIVER_IMPORT = /['"](?:puppeteer|playwright|selenium-webdriver|webdriverio|@wdio\/)|\bbrowser\.url\(/;
const OTHER_DRIVES = /\bpage(?:\(\))?\.goto(?:Async)?\(|\b(?:driver|browser|selenium)\.(?:get|visit|url)\(|->browse\(/i;

export function stackIdOf({ language }: TestFile): StackId | undefined {
  if (language === 'ruby') return 'rails';
  return language === 'javascript' || language === 'typescript' ? 'web' : undefined;
}

/** Puppeteer, WebdriverIO and the like have none, although their skips can be read. */
export function hasStack({ language, framework }: TestFile): boolean {
  return (
    language === 'ruby' || (language.endsWith('script') && (framework === 'cypress' || framework === 'playwright'))
  );
}

export async function browserTestsOf({ layout }: Workspace, { file, lines }: ReadFile): Promise<TestCase[]> {
  const { text } = lines;
  const configured = layout.configuredLayerOf(file.path);
  if (configured && configured !== 'e2e') return [];
  const id = stackIdOf(file);
  if (id === 'web') {
    if (!hasStack(file))
      return (DRIVER_IMPORT.test(text) || file.layer === 'e2e') && OTHER_DRIVES.test(text) ? file.tests : [];
    return (await import('../web/kind.js')).isWebBrowserFile(file, text) ? file.tests : [];
  }
  if (!id) {
    const signs = [file.layer === 'e2e', DRIVER.test(text) || DRIVER.test(file.path), OTHER_DRIVES.test(text)];
    return signs.filter(Boolean).length > 1 ? file.tests : [];
  }
  const byDefault = Boolean(configured) || BROWSER_FOLDER.test(file.path) || BROWSER_CLASS.test(text);
  const driving = new Map<Span, boolean>();
  return file.tests.filter((test) => {
    const { marks, outermost } = surroundingsOf(test, file);
    const tags = marks.flatMap((mark) => (mark.kind === 'tag' ? [{ ...mark, text: mark.text ?? '' }] : []));
    // `feature: :billing` and `:model` are a project's own tags; only `type:` and the `feature` call declare a kind.
    const types = tags.filter(({ start, end }) =>
      /^(?::?type\b|[fx]?(?:feature|scenario)$)/.test(text.slice(start, end)),
    );
    const type = types.find((tag) => BROWSER_TYPE.test(tag.text) || LOWER_TYPE.test(tag.text))?.text ?? '';
    if (BROWSER_TYPE.test(type)) return true;
    if (!LOWER_TYPE.test(type) && byDefault) return true;
    // Among request specs, only a test that itself visits a page is one.
    const span = type || /(?:^|\/)requests?\//.test(file.path) ? test : outermost;
    const code = text.slice(span.start, span.end);
    if (!driving.has(span)) driving.set(span, RUBY_DRIVES.test(code) || (VISITS.test(code) && CAPYBARA.test(code)));
    return driving.get(span);
  });
}

/** Marks come from the inside out, since the nearest wins. */
function surroundingsOf(test: TestCase, { suites }: TestFile): { marks: Mark[]; outermost: Span } {
  const marks = [...test.marks];
  let outermost: Span = test;
  for (let suite = suites[test.suite ?? -1]; suite; suite = suites[suite.parent ?? -1]) {
    marks.push(...suite.marks);
    outermost = suite;
  }
  return { marks, outermost };
}
