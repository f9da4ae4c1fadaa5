import type { VNode } from 'preact';
import type { ReportData } from '../../report-data.ts';
import { MINOR_FINDINGS } from '../../set-aside.ts';
import type { ReportRoute } from '../route.ts';
import { FindingBrowser } from './browser.tsx';
import type { FindingGroup } from './list.tsx';
import { NoFindings } from './no-findings.tsx';
import { Overview } from './overview.tsx';

export function FindingsView({ data, route }: { data: ReportData; route: ReportRoute }): VNode {
  const groups: FindingGroup[] = [
    { title: 'Findings', findings: data.findings.filter(({ isMinor }) => !isMinor) },
    { title: MINOR_FINDINGS, findings: data.findings.filter(({ isMinor }) => isMinor) },
  ];
  return (
    <>
      {data.findings.length === 0 && <NoFindings data={data} />}
      {data.run && <Overview run={data.run} />}
      {groups.some(({ findings }) => findings.length > 0) && <FindingBrowser groups={groups} route={route} />}
    </>
  );
}
