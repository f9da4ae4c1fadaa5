import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Cell, StudyPlot, Table } from '../../../model/study.ts';
import { shortened } from '../../../model/text.ts';

const SIZE = { width: 720, height: 300, aBar: 16 };
const LONGEST_LABEL = 48;

/** Series colours that can be told apart in the light and the dark theme. */
const COLOURS = ['#4269d0', '#e08a00', '#e0533d', '#2e9e6b', '#a463f2', '#2fb0c4', '#9c6b4e', '#d6559f', '#858c99'];

type Datum = Record<string, Cell>;

export function Chart({ plot, table, title }: { plot: StudyPlot; table: Table; title: string }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const data = table.rows
    .map((row): Datum => Object.fromEntries(table.columns.map((column, index) => [column, row[index] ?? null])))
    .filter((datum) => datum[plot.x] !== null && datum[plot.y] !== null);
  const series = plot.kind === 'cell' ? [] : valuesOf(data, plot.series);
  useEffect(() => {
    const drawn = Plot.plot({
      ariaLabel: title,
      width: SIZE.width,
      height: SIZE.height,
      color: { domain: series, range: COLOURS },
      ...optionsFor(plot, data),
    });
    // The page's policy admits no style but its own.
    drawn.querySelector('style')?.remove();
    holder.current?.replaceChildren(drawn);
  }, [plot]);
  return (
    <figure class="panel chart">
      <ul>
        {series.map((name, index) => (
          <li key={name}>
            <span style={{ background: COLOURS[index % COLOURS.length] }} /> {name}
          </li>
        ))}
      </ul>
      <div ref={holder} />
    </figure>
  );
}

function valuesOf(data: Datum[], column: string | undefined): Cell[] {
  return column === undefined ? [] : [...new Set(data.map((datum) => datum[column] ?? null))];
}

function optionsFor(plot: StudyPlot, data: Datum[]): Plot.PlotOptions {
  const { x, y, series, low, high } = plot;
  const colour = series ?? COLOURS[0];
  const scales = {
    x: { type: plot.logX && 'log', label: x },
    y: { grid: true, zero: true, nice: true, label: y },
  } as const;
  const named = (column: string): Plot.ScaleOptions => ({
    domain: valuesOf(data, column),
    label: null,
    tickFormat: (name: Cell) => shortened(String(name), LONGEST_LABEL),
  });
  const marginFor = (column: string): number =>
    20 + 6.5 * Math.min(LONGEST_LABEL, Math.max(...valuesOf(data, column).map((name) => String(name).length)));
  switch (plot.kind) {
    case 'line':
      return {
        ...scales,
        marks: [
          low ? Plot.ruleX(data, { x, y1: low, y2: high, stroke: colour }) : null,
          Plot.line(data, { x, y, stroke: colour, marker: 'circle' }),
        ],
      };
    case 'dot':
      return { ...scales, marks: [Plot.dot(data, { x, y, fill: colour, r: 4, fillOpacity: 0.75 })] };
    case 'box':
      return {
        x: { type: 'band', label: x },
        y: scales.y,
        marks: [
          Plot.ruleX(data, { x, y1: plot.min, y2: plot.max }),
          Plot.barY(data, { x, y1: plot.q1, y2: plot.q3, fill: colour }),
          Plot.tickY(data, { x, y, strokeWidth: 2 }),
        ],
      };
    case 'bar':
      return {
        height: 60 + SIZE.aBar * data.length,
        marginLeft: marginFor(x),
        x: scales.y,
        y: named(x),
        marks: [
          Plot.barX(data, { x: y, y: x, fill: colour }),
          low ? Plot.ruleY(data, { y: x, x1: low, x2: high }) : null,
          Plot.ruleX([0]),
        ],
      };
    case 'cell':
      return {
        height: 60 + 2 * SIZE.aBar * valuesOf(data, y).length,
        marginLeft: marginFor(y),
        x: named(x),
        y: named(y),
        color: { scheme: 'blues', range: [0.1, 0.55] },
        marks: [Plot.cell(data, { x, y, fill: series }), Plot.text(data, { x, y, text: series, fill: 'black' })],
      };
  }
}
