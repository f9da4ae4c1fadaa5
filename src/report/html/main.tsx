import { render } from 'preact';
import { unpack } from '../packing.ts';
import type { ReportData } from '../report-data.ts';
import { App } from './app.tsx';

const data = unpack<ReportData>(document.getElementById('data')?.textContent ?? '');
render(<App data={data} />, document.body.appendChild(document.createElement('div')));
