import type { VNode } from 'preact';
import type { Result } from '../../../model/finding.ts';
import { counted } from '../../../model/text.ts';
import { Section } from '../parts/section.tsx';
import { Table } from '../parts/table.tsx';

/** The pages and forms, with those that were not tested first. */
export function SiteCoverage({ pages = [], forms = [] }: Pick<Result, 'pages' | 'forms'>): VNode {
  const reached = pages.filter((page) => page.reached);
  const sent = forms.filter((form) => form.sent);
  const pageNames = new Map(pages.map(({ route, name }) => [route, name]));
  return (
    <>
      {pages.length > 1 && (
        <Section
          title="Pages"
          note={`Tests reached ${reached.length} of ${counted(pages.length, 'page')}. Pages of one kind count once.`}
        >
          <Table
            label="Pages"
            columns={['Page', 'Route', 'Reached']}
            items={[...pages.filter((page) => !page.reached), ...reached]}
            cells={({ name, route, reached, reason }) => [name, <code>{route}</code>, answer(reached, reason)]}
          />
        </Section>
      )}
      {forms.length > 0 && (
        <Section title="Forms" note={`Tests sent ${sent.length} of ${counted(forms.length, 'form')}.`}>
          <Table
            label="Forms"
            columns={['Form', 'Page', 'Sent']}
            items={[...forms.filter((form) => !form.sent), ...sent]}
            cells={({ name, page, sent, reason }) => [name, pageNames.get(page) ?? page, answer(sent, reason)]}
          />
        </Section>
      )}
    </>
  );
}

function answer(isTested: boolean, reason: string | undefined): VNode {
  if (isTested) return <span>Yes</span>;
  return (
    <span>
      <strong>No</strong>
      {reason && `: ${reason}`}
    </span>
  );
}
