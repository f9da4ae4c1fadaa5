import { partition, uniq } from 'es-toolkit/array';
import type { FormCoverage, Result } from '../model/finding.ts';
import { counted, shortened } from '../model/text.ts';
import type { TestedRun } from './headline.ts';
import { printable } from './words.ts';

const MOST = { pages: 3, forms: 2 };
const LONGEST_NAME = 30;

/** Which pages and forms were tested, in up to three lines. `code` is for a format that would render an app's text. */
export function siteLines(
  { pages = [], forms = [], onlyFinding }: Pick<Result, 'pages' | 'forms'> & Pick<TestedRun, 'onlyFinding'>,
  code?: (text: string) => string,
): string[] {
  if (onlyFinding) return [];
  const marked = code ?? ((text: string): string => `"${printable(text)}"`);
  const named = ({ name }: { name: string }): string => marked(shortened(name, LONGEST_NAME));
  const formInWords = (form: FormCoverage): string => {
    const page = pages.length > 1 ? pages.find(({ route }) => route === form.page) : undefined;
    // The advice after a semicolon stands under "Not tested".
    const reason = form.reason ? ` (${(code ?? printable)(form.reason.replace(/;.*/s, ''))})` : '';
    return `${named(form)}${page ? ` on ${named(page)}` : ''}${reason}`;
  };
  const [reached, unreached] = partition(pages, (page) => page.reached);
  const [sent, unsent] = partition(forms, (form) => form.sent);
  const ofPages = [
    `Reached ${share(reached, pages, 'page')}${namesOf(reached.map(named), MOST.pages)}.`,
    ...(unreached.length > 0 ? [`Seen but not reached${namesOf(unreached.map(named), MOST.pages)}.`] : []),
  ];
  const formNames =
    unsent.length > 0
      ? `. Not sent${namesOf(unsent.map(formInWords), MOST.forms)}`
      : namesOf(sent.map(formInWords), MOST.forms);
  return [
    ...(pages.length > 1 ? ofPages : []),
    ...(forms.length > 0 ? [`Sent ${share(sent, forms, 'form')}${formNames}.`] : []),
  ];
}

function share(some: readonly unknown[], all: readonly unknown[], noun: string): string {
  return `${some.length.toLocaleString('en-US')} of ${counted(all.length, noun)}`;
}

function namesOf(names: readonly string[], most: number): string {
  const shown = uniq(names).slice(0, most);
  const more = names.length > shown.length ? [`${(names.length - shown.length).toLocaleString('en-US')} more`] : [];
  return names.length > 0 ? `: ${new Intl.ListFormat('en-GB').format([...shown, ...more])}` : '';
}
