import type { TargetedPointerEvent, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted, shortened } from '../../../model/text.ts';
import type { PairLookup, PairState } from './pairs.ts';

const SIDE = 760;
const LARGEST_CELL = 24;
const LINE_HEIGHT = 13;
const LABELS = { widest: 300, height: 20, letters: 44, letterWidth: 6.5 };

const SHADES = { none: 'not run', once: 'once', few: '2 to 4 times', many: '5 or more', infeasible: 'infeasible' };
type Shade = keyof typeof SHADES;

const MOVES: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
/** How many cells an arrow key moves with Shift. */
const LEAP = 10;

type Cell = [row: number, column: number];

interface Props {
  events: readonly string[];
  stateOf: PairLookup;
  /** Names the rows where they are too thin for their events' names. */
  windowOf: (event: string) => string | undefined;
}

export function HeatMap({ events, stateOf, windowOf }: Props): VNode {
  const [cursor, setCursor] = useState<Cell | undefined>(undefined);
  const marker = useRef<HTMLDivElement>(null);
  const isByKey = useRef(false);
  useLayoutEffect(() => {
    if (isByKey.current) marker.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [cursor]);
  const cell = Math.max(1, Math.min(LARGEST_CELL, Math.floor(SIDE / events.length)));
  const side = cell * events.length;
  const hasNames = cell >= LINE_HEIGHT;
  const shapes = useMemo(() => shapesOf(events, stateOf), [events, stateOf]);
  const bands = hasNames ? events.map((name, start) => ({ name, start, size: 1 })) : runsOf(events.map(windowOf));
  const labels = bands
    .filter(({ size }) => size * cell >= LINE_HEIGHT)
    .map(({ name = '', start, size }, index) => ({
      text: `${shortened(name, LABELS.letters)} · ${index + 1}`,
      middle: (start + size / 2) * cell,
    }));
  const left = Math.min(LABELS.widest, Math.max(0, ...labels.map(({ text }) => text.length + 2)) * LABELS.letterWidth);
  const within = (index: number): number => Math.max(0, Math.min(Math.floor(index), events.length - 1));
  const point = ({ currentTarget, clientX, clientY }: TargetedPointerEvent<SVGGElement>): void => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    isByKey.current = false;
    setCursor([within(y), within(x)]);
  };
  const step = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    // With these, the keys are the browser's: Alt+Left goes back.
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    const [row, column] = cursor ?? [0, 0];
    const cells = event.shiftKey ? LEAP : 1;
    const next: Cell = [within(row + move[0] * cells), within(column + move[1] * cells)];
    // At the rim an arrow key scrolls on, to the names of the rows or the rest of the page.
    if (next[0] === row && next[1] === column && event.key.startsWith('Arrow')) return;
    event.preventDefault();
    isByKey.current = true;
    setCursor(next);
  };
  const [first, second] = (cursor ?? []).map((index) => events[index]);
  return (
    <div class="panel heat">
      <ul class="legend" aria-label="Legend">
        {Object.entries(SHADES).map(([shade, words]) => (
          <li key={shade} class={shade}>
            {words}
          </li>
        ))}
      </ul>
      <output aria-label="Pair">
        {first !== undefined && second !== undefined
          ? `${first} → ${second}: ${inWords(stateOf(first, second))}`
          : 'Point at a cell, or use the arrow keys, to name its pair. With Shift they move ten cells.'}
      </output>
      <div
        role="application"
        aria-label="Heat map of pairs"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move its cursor.
        tabIndex={0}
        onKeyDown={step}
        onFocus={() => cursor ?? setCursor([0, 0])}
      >
        <svg width={left + side + 4} height={LABELS.height + side + 4} aria-hidden="true">
          <g transform={`translate(${left} ${LABELS.height})`}>
            <g transform={`scale(${cell})`} onPointerMove={point} onPointerDown={point}>
              <rect class="none" width={events.length} height={events.length} />
              {[...shapes].map(([shade, outline]) => (
                <path key={shade} class={shade} d={outline} />
              ))}
            </g>
            <path
              class="rules"
              d={bands.map(({ start }) => `M0 ${start * cell}h${side}M${start * cell} 0v${side}`).join('')}
            />
            {labels.map(({ text, middle }, index) => (
              <g key={middle}>
                <text class="row" x={-6} y={middle}>
                  {text}
                </text>
                <text class="column" x={middle} y={-6}>
                  {index + 1}
                </text>
              </g>
            ))}
          </g>
        </svg>
        {cursor && (
          <div
            ref={marker}
            class="cursor"
            style={{
              left: `${left + cursor[1] * cell}px`,
              top: `${LABELS.height + cursor[0] * cell}px`,
              width: `${cell}px`,
              height: `${cell}px`,
            }}
          />
        )}
      </div>
    </div>
  );
}

function inWords(state: PairState): string {
  return state === 'infeasible' ? state : state === 0 ? 'not run' : `ran ${counted(state, 'time')}`;
}

function shadeOf(state: PairState): Shade {
  if (state === 'infeasible') return state;
  return state >= 5 ? 'many' : state >= 2 ? 'few' : state === 1 ? 'once' : 'none';
}

function runsOf<T>(names: readonly T[]): { name: T; start: number; size: number }[] {
  const starts = [...names.keys()].filter((index) => index === 0 || names[index] !== names[index - 1]);
  return starts.map((start, n) => ({ name: names[start] as T, start, size: (starts[n + 1] ?? names.length) - start }));
}

/** One path for each shade, since 200 events would make 40,000 elements. */
function shapesOf(events: readonly string[], stateOf: PairLookup): Map<Shade, string> {
  const shapes = new Map<Shade, string>();
  for (const [row, first] of events.entries()) {
    for (const { name, start, size } of runsOf(events.map((second) => shadeOf(stateOf(first, second)))))
      if (name !== 'none') shapes.set(name, `${shapes.get(name) ?? ''}M${start} ${row}h${size}v1h${-size}z`);
  }
  return shapes;
}
