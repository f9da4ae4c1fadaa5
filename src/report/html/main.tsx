import { render } from 'preact';
import { unpack } from '../packing.ts';
import { App } from './app.tsx';

const subject = unpack(document.getElementById('subject')?.textContent ?? '');
render(<App subject={subject} />, document.body.appendChild(document.createElement('div')));
