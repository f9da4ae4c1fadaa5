import { answerFilePickers } from '../model/file-pickers.ts';
import type { Upload } from '../model/spec-plan.ts';
import { listen } from './builtins.ts';
import type { Realm } from './protocol.ts';
import { isTag } from './tree.ts';
import { wrap } from './wrap.ts';

const CSV = 'name,amount\nwalnut,3\nquince,12\n';

/** A small valid file of each common kind. The first that the input accepts is chosen. */
const SAMPLES: { extensions: string[]; type: string; content: () => string }[] = [
  { extensions: ['txt', 'md', 'log'], type: 'text/plain', content: (): string => 'walnut\nquince\n' },
  { extensions: ['csv'], type: 'text/csv', content: (): string => CSV },
  { extensions: ['json'], type: 'application/json', content: (): string => '[{"name":"walnut","amount":3}]' },
  { extensions: ['png'], type: 'image/png', content: (): string => drawing('image/png') },
  { extensions: ['jpg', 'jpeg'], type: 'image/jpeg', content: (): string => drawing('image/jpeg') },
  {
    extensions: ['svg'],
    type: 'image/svg+xml',
    content: (): string => '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
  },
  { extensions: ['xml'], type: 'text/xml', content: (): string => '<items><item>walnut</item></items>' },
  { extensions: ['html'], type: 'text/html', content: (): string => '<p>walnut</p>' },
  { extensions: ['pdf'], type: 'application/pdf', content: (): string => '%PDF-1.4\n%%EOF\n' },
];

let chosen: Upload | undefined;
let hasPicked = false;

/** The file that was last chosen, if that has not been asked before. */
export function takeUpload(): Upload | undefined {
  const upload = chosen;
  chosen = undefined;
  return upload;
}

function drawing(type: string): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 48, height: 32 });
  canvas.getContext('2d')?.fillRect(8, 8, 24, 12);
  return atob(canvas.toDataURL(type).split(',')[1] ?? '');
}

function sampleFor(accept: string): Upload {
  const wanted = accept
    .toLowerCase()
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean);
  const fits = (kind: string, extension: string, type: string): boolean =>
    kind === `.${extension}` || kind === type || (kind.endsWith('/*') && type.startsWith(kind.slice(0, -1)));
  for (const { extensions, type, content } of SAMPLES) {
    const extension = extensions.find((one) => wanted.length === 0 || wanted.some((kind) => fits(kind, one, type)));
    if (extension) return { name: `sample.${extension}`, type, bytes: content() };
  }
  return { name: `sample${wanted.find((kind) => kind.startsWith('.')) ?? ''}`, type: '', bytes: CSV };
}

/** Whether the app has called a file system picker in this document. */
export function usesFilePickers(): boolean {
  return hasPicked;
}

export function installFilePickers(realm: Realm): void {
  answerFilePickers(realm);
  for (const name of ['showOpenFilePicker', 'showSaveFilePicker'])
    wrap(realm as unknown as Record<string, () => unknown>, name, (call) => {
      hasPicked = true;
      return call();
    });
}

/** Answers every file chooser with a sample, as a user would who picked one. */
export function installUploads(realm: Realm): void {
  const isChooser = (element: Element): element is HTMLInputElement =>
    isTag(element, 'input') && element.type === 'file' && !element.disabled;

  function choose(input: HTMLInputElement): void {
    realm.setTimeout(() => {
      const transfer = new realm.DataTransfer();
      chosen = sampleFor(input.accept);
      const bytes = Uint8Array.from(chosen.bytes, (character) => character.charCodeAt(0));
      transfer.items.add(new realm.File([bytes], chosen.name, { type: chosen.type }));
      input.files = transfer.files;
      for (const type of ['input', 'change'])
        input.dispatchEvent(new realm.Event(type, { bubbles: true, composed: type === 'input' }));
    });
  }

  const onClick = (event: Event): void => {
    const input = event.composedPath()[0] as Element;
    if (event.defaultPrevented || !isChooser(input)) return;
    event.preventDefault();
    choose(input);
  };
  listen(realm, 'click', onClick);
  // The click of an input that is in no document, or in a closed root, does not show at the window.
  const listenFirst = (call: () => unknown, element: Element): unknown => {
    if (isChooser(element)) listen(element, 'click', onClick);
    return call();
  };
  wrap(realm.HTMLElement.prototype, 'click', listenFirst);
  wrap(realm.HTMLInputElement.prototype, 'dispatchEvent', listenFirst);
  wrap(realm.HTMLInputElement.prototype, 'showPicker', (call, input) => (isChooser(input) ? choose(input) : call()));
}
