import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import type { FormCoverage, PageCoverage, Result } from '../../model/finding.ts';
import type { GuiWindow, Model } from '../../model/gui.ts';
import { remembered } from '../../model/on-demand.ts';
import type { State } from '../../model/state.ts';
import type { RecordedTest } from '../../model/suite.ts';
import { isPageAddress, routeOf, withoutQuery } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';

const LONGEST_NAME = 60;

/** Later headings are those of a page's parts, or of its data. */
const MOST_HEADINGS = 3;

/** What is known of an app's pages and forms. */
export type PagesAndForms = Pick<Model, 'windows' | 'links' | 'forms' | 'skipped'>;

/** A recording alone knows no forms, and no kinds of page but their paths. */
export function siteOfRecording(tests: readonly RecordedTest[]): PagesAndForms {
  const byPath = groupBy(firstStates(tests).keys(), withoutQuery);
  return { windows: [...byPath].map(([name, routes]): GuiWindow => ({ name, kind: 'page', routes })), skipped: [] };
}

/** Which pages the judged tests reached and which forms they sent. `skipped` has the reasons for the others. */
export function siteCoverage(
  site: PagesAndForms,
  tests: readonly RecordedTest[],
  { skipped, complete }: Pick<Result, 'skipped' | 'complete'>,
): Pick<Result, 'pages' | 'forms'> {
  const performed = new Set(
    tests.flatMap(({ steps }) => steps.flatMap(({ event, optional }) => (optional ? [] : event))),
  );
  const reasons = new Map(skipped.map(({ event, reason }) => [event, reason]));
  const reasonFor = (events: readonly string[]): string =>
    events.map((id) => reasons.get(id)).find(Boolean) ?? (complete ? 'it is in no test' : 'the budget ran out');
  const leftOut = new Set(site.skipped.map(({ event }) => event));
  const forms = site.forms?.map(({ name, page, events }): FormCoverage => {
    // Enter in a field sends nothing that the form's button may not.
    const sent = !leftOut.has(events[0] ?? '') && events.some((id) => performed.has(id));
    return { name, page, sent, ...(!sent && { reason: reasonFor(events) }) };
  });
  return { pages: pagesOf(site, firstStates(tests), performed, reasonFor), ...(forms && { forms }) };
}

function pagesOf(
  { windows, links = [] }: PagesAndForms,
  states: ReadonlyMap<string, State>,
  performed: ReadonlySet<string>,
  reasonFor: (events: readonly string[]) => string,
): PageCoverage[] {
  const known = windows.filter(({ kind }) => kind === 'page');
  const pageOfRoute = new Map(known.flatMap(({ name, routes = [name] }) => routes.map((route) => [route, name])));
  const pageOfPath = new Map([...pageOfRoute].reverse().map(([route, name]) => [withoutQuery(route), name]));
  const pageOf = (route: string): string =>
    pageOfRoute.get(route) ?? pageOfPath.get(withoutQuery(route)) ?? withoutQuery(route);
  const shown = groupBy(states, ([route]) => pageOf(route));
  const titles = new Map([...shown].map(([page, [first]]) => [page, titlesIn(first?.[1] ?? [])]));
  const bearers = groupBy([...titles.values()].flat(), (title) => title);
  const linkTo = new Map(links.map((link) => [link.to, link]));
  // A link that was followed and never showed its address is a redirect or a download.
  const unfollowed = links.filter(({ events }) => !events.some((id) => performed.has(id)));
  const routes = uniq([...known.map(({ name }) => name), ...shown.keys(), ...unfollowed.map(({ to }) => to)]);
  return routes.map((route): PageCoverage => {
    const link = linkTo.get(route);
    const own = titles.get(route);
    const name = own?.find((title) => bearers.get(title)?.length === 1) || link?.name || own?.[0] || route;
    const named = { name: shortened(name, LONGEST_NAME), route };
    return own ? { ...named, reached: true } : { ...named, reached: false, reason: reasonFor(link?.events ?? []) };
  });
}

/** The routes of a test's pages, each with the steps taken when its address first showed. */
const routesIn = remembered(({ observations }) => {
  const urls = observations.map(({ state }) => state[0]?.url);
  return uniq(urls).flatMap((url) =>
    url && isPageAddress(url) ? { route: routeOf(url), taken: urls.indexOf(url) } : [],
  );
});

/** The first state that the tests show of each route. */
function firstStates(tests: readonly RecordedTest[]): Map<string, State> {
  const byRoute = new Map<string, State>();
  for (const test of tests)
    for (const { route, taken } of routesIn(test))
      if (!byRoute.has(route)) byRoute.set(route, test.observations[taken]?.state ?? []);
  return byRoute;
}

/** What a page calls itself, the best first. Many apps have one title, or one first heading, for all pages. */
function titlesIn(state: State): string[] {
  const headings = state.filter(({ role }) => role === 'heading').slice(0, MOST_HEADINGS);
  return uniq([headings[0], state[0], ...headings.slice(1)].flatMap((widget) => widget?.name || widget?.text || []));
}
