import type { VNode } from 'preact';
import type { ReportData } from '../../report-data.ts';
import type { ReportRoute } from '../route.ts';
import { FindingBrowser } from './browser.tsx';
import type { FindingGroup } from './list.tsx';
import { NoFindings } from './no-findings.tsx';
import { Overview } from './overview.tsx';

export function FindingsView({ data, route }: { data: ReportData; route: ReportRoute }): VNode {
  const groups: FindingGroup[] = [{ title: 'Findings', findings: data.findings }];
  return (
    <>
      {data.findings.length === 0 && <NoFindings data={data} />}
      {data.run && <Overview run={data.run} />}
      {groups.some(({ findings }) => findings.length > 0) && <FindingBrowser groups={groups} route={route} />}
    </>
  );
}
