import type { VNode } from 'preact';
import { headlineOf } from '../headline.ts';
import type { ReportData } from '../report-data.ts';
import { totals } from '../totals.ts';
import { Glossary } from './glossary.tsx';
import { linkTo, useRoute } from './route.ts';
import { viewsOf } from './views.tsx';

export function App({ data }: { data: ReportData }): VNode {
  const { builds, run } = data;
  const { state, text } = headlineOf(data);
  const error = data.error ?? run?.shortfall;
  const route = useRoute();
  const views = viewsOf(data);
  const current = views.find(({ name }) => name === route.view) ?? views[0];
  return (
    <>
      <header class="masthead">
        <h1 class={state}>
          <span class="brand">guirip</span> {text}
        </h1>
        <p class="muted">
          {builds && <code>{builds.candidate}</code>}
          {builds?.golden && (
            <>
              {' against '}
              <code>{builds.golden}</code>
            </>
          )}
          {run && ` · ${totals(run)}`}
        </p>
        <nav aria-label="Views">
          {views.map((view) => (
            <a key={view.name} href={linkTo(view.name)} aria-current={view === current ? 'page' : undefined}>
              {view.title} {view.count ? <span class="count">{view.count}</span> : null}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {error && <p class="notice shortfall">{error}</p>}
        {current?.render(current.name === route.view ? route : { view: current.name, item: '', options: {} })}
        {current?.terms && <Glossary key={current.name} terms={current.terms} />}
      </main>
    </>
  );
}
