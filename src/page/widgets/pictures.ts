import { shortHash } from '../../model/hash.ts';
import { relativeUrl, withoutBuildStamp } from '../../model/template.ts';
import type { Realm } from '../protocol.ts';
import { isTag } from '../tree.ts';
import { wrap } from '../wrap.ts';

const GEOMETRY = [
  'd',
  'points',
  'x',
  'y',
  'x1',
  'y1',
  'x2',
  'y2',
  'cx',
  'cy',
  'r',
  'rx',
  'ry',
  'width',
  'height',
  'transform',
];
const LARGEST_ICON = 64;
const SHAPES = 'path, circle, rect, line, polyline, polygon, ellipse, use';

/** The canvases that had more than one colour when their picture was last read. */
const inked = new WeakSet<Element>();

/** What an image, a drawing or a canvas shows, in few characters. */
export function pictureOf(element: Element, home: string): string | undefined {
  if (isTag(element, 'img')) {
    const broken = element.complete && element.naturalWidth === 0 && element.src !== '';
    return addressOf(element.src, home) + (broken ? ' (broken)' : '');
  }
  if (isTag(element, 'canvas')) return pixelsOf(element);
  return element.localName === 'svg'
    ? `shape ${shortHash([...element.querySelectorAll(SHAPES)].map(outlineOf).join())}`
    : undefined;
}

/** A picture that the style sheet puts on the element, as icons and sprites do. */
export function styledPicture(style: CSSStyleDeclaration, home: string): string | undefined {
  const address = /url\("(.*?)"\)/.exec(style.backgroundImage + style.maskImage)?.[1];
  return address && `${addressOf(address, home)} ${style.backgroundPosition}`;
}

function addressOf(href: string, home: string): string {
  return href.startsWith('data:') ? `data ${shortHash(href)}` : withoutBuildStamp(relativeUrl(href, home));
}

function outlineOf(shape: Element): string {
  const symbol = (shape.getAttribute('href') ?? shape.getAttribute('xlink:href'))?.split('#')[1];
  return [shape.localName, symbol, ...GEOMETRY.map((name) => shape.getAttribute(name))].join(' ');
}

function pixelsOf(canvas: HTMLCanvasElement): string {
  const { width, height } = canvas;
  inked.delete(canvas);
  if (width === 0 || height === 0) return 'empty';
  // Reading from a copy leaves the app's own context, and its choice of one, alone.
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  try {
    copy?.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(copy?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0));
    if (pixels.some((pixel) => pixel !== pixels[0])) inked.add(canvas);
    return `pixels ${shortHash(pixels)}`;
  } catch (error) {
    // A canvas that holds another origin's image cannot be read.
    if ((error as DOMException).name === 'SecurityError') return 'unreadable';
    throw error;
  }
}

/** WebGL wipes its buffer once it is shown, unless it is told to keep it. */
export function installPictures(realm: Realm): void {
  wrap(realm.HTMLCanvasElement.prototype, 'getContext', (call, _canvas, parameters) => {
    if (String(parameters[0]).includes('webgl'))
      parameters[1] = { ...(parameters[1] as object), preserveDrawingBuffer: true };
    return call();
  });
}

/** An icon is one picture. A chart, a diagram or a drawing board has parts to read and to act on. */
export function isDrawing(element: Element): boolean {
  return element.localName === 'svg' && Math.max(element.clientWidth, element.clientHeight) > LARGEST_ICON;
}

export function isBlank(drawing: Element): boolean {
  return isTag(drawing, 'canvas') ? !inked.has(drawing) : drawing.querySelector(SHAPES) === null;
}
