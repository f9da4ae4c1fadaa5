import type { VNode } from 'preact';
import type { ReportData } from '../report-data.ts';
import { CaveatsView, caveatCount } from './coverage/caveats.tsx';
import { CoverageView } from './coverage/view.tsx';
import { FindingsView } from './findings/view.tsx';
import type { Term } from './glossary.tsx';
import { ModelView } from './model/view.tsx';
import { RequirementsView } from './requirements.tsx';
import type { ReportRoute } from './route.ts';

export interface ReportView {
  /** Its name in the address. */
  name: string;
  title: string;
  count?: number;
  /** Those that are explained at its foot. */
  terms?: Term[];
  render: (route: ReportRoute) => VNode;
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
      terms: ['Golden, candidate', 'Finding', 'State, unreachable, crash', 'Event', 'Pair, tuple'],
      render: (route) => <FindingsView data={data} route={route} />,
    },
    traceability && {
      name: 'requirements',
      title: 'Requirements',
      render: () => <RequirementsView {...traceability} />,
    },
    gui && {
      name: 'model',
      title: 'Model',
      terms: ['Event', 'EFG', 'Structural event', 'EIG', 'Reaching events', 'Window', 'Group'],
      render: (route) => <ModelView gui={gui} skipped={run?.skipped ?? []} route={route} />,
    },
    run && {
      name: 'coverage',
      title: 'Coverage',
      terms: [
        'Event',
        'Pair, tuple',
        'Strength, length',
        't-cover (2-cover)',
        't-plus-cover (2⁺-cover)',
        't-star-cover (2*-cover)',
        'covering-array',
        'Infeasible',
        'EFG',
        'Group',
      ],
      render: ({ options }) => <CoverageView run={run} model={gui?.model} options={options} />,
    },
    run && {
      name: 'caveats',
      title: 'Caveats',
      count: caveatCount(run),
      terms: ['Golden, candidate', 'Event', 'Mask', 'Pair, tuple', 'Infeasible'],
      render: () => <CaveatsView run={run} />,
    },
  ];
  return views.filter((view) => view !== undefined);
}
