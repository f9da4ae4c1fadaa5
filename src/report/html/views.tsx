import type { VNode } from 'preact';
import type { ReportData } from '../report-data.ts';
import { CaveatsView, caveatCount } from './coverage/caveats.tsx';
import { CoverageView } from './coverage/view.tsx';
import { FindingsView } from './findings/view.tsx';
import { ModelView } from './model/view.tsx';
import { RequirementsView } from './requirements.tsx';

export interface ReportView {
  /** Its name in the address. */
  name: string;
  title: string;
  count?: number;
  render: (item: string) => VNode;
}

/** The tabs that the data has something for. The first is where a report opens. */
export function viewsOf(data: ReportData): ReportView[] {
  const { findings, run, gui } = data;
  const traceability = run?.traceability;
  const views: (ReportView | undefined)[] = [
    {
      name: 'findings',
      title: 'Findings',
      count: findings.length,
      render: (id) => <FindingsView data={data} id={id} />,
    },
    traceability && {
      name: 'requirements',
      title: 'Requirements',
      render: () => <RequirementsView {...traceability} />,
    },
    gui && { name: 'model', title: 'Model', render: (id) => <ModelView gui={gui} id={id} /> },
    run && { name: 'coverage', title: 'Coverage', render: () => <CoverageView run={run} model={gui?.model} /> },
    run && { name: 'caveats', title: 'Caveats', count: caveatCount(run), render: () => <CaveatsView run={run} /> },
  ];
  return views.filter((view) => view !== undefined);
}
