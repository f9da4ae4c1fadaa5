import { render } from 'preact';
import { unpack } from '../packing.ts';
import type { Subject } from '../subject.ts';
import { App } from './app.tsx';

const subject = unpack<Subject>(document.getElementById('subject')?.textContent ?? '');
render(<App subject={subject} />, document.body.appendChild(document.createElement('div')));
