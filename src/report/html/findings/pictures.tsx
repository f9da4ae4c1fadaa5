import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Box, Shot, Shots } from '../../../model/evidence.ts';
import { counted } from '../../../model/text.ts';
import { Choice } from '../parts/choice.tsx';
import { closeUpsOf, wholeOf } from './close-ups.ts';

/** An outline stands off its widget, so that it hides none of it. */
const STAND_OFF = 3;

export function Pictures({ shots: { golden, candidate } }: { shots: Shots }): VNode {
  const shots = [golden, candidate].filter((shot) => shot !== undefined);
  const closeUps = closeUpsOf(shots);
  const titles = [...closeUps.map((_, n) => (closeUps.length > 1 ? `Close-up ${n + 1}` : 'Close-up')), 'Whole page'];
  const options = [...titles, 'Large'].map((title, index) => [index, title] as const);
  const [chosen, choose] = useState(0);
  const frame = closeUps[chosen] ?? wholeOf(shots);
  return (
    <section aria-label="Screenshots">
      <div class="bar">
        <h3>After the last step</h3>
        <Choice label="Zoom" options={options} value={chosen} onChange={choose} />
      </div>
      <div class={chosen < titles.length ? 'pictures' : 'pictures large'}>
        <Picture side="Golden" shot={golden} frame={frame} />
        <Picture side="Candidate" shot={candidate} frame={frame} />
      </div>
    </section>
  );
}

function Picture({ side, shot, frame }: { side: 'Golden' | 'Candidate'; shot?: Shot; frame: Box }): VNode {
  return (
    <figure class={side.toLowerCase()}>
      <figcaption>{side}</figcaption>
      {shot ? (
        <svg
          role="img"
          aria-label={`${side} build, with ${counted(shot.boxes.length, 'widget')} outlined`}
          viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}
        >
          <image href={`data:image/webp;base64,${shot.image}`} width={shot.width} height={shot.height} />
          {shot.boxes.map(outlineOf)}
        </svg>
      ) : (
        <p class="empty">No screenshot of this build</p>
      )}
    </figure>
  );
}

/** The halo shows the outline on an app of the same colour. */
function outlineOf({ x, y, width, height }: Box): VNode {
  const box = { x: x - STAND_OFF, y: y - STAND_OFF, width: width + 2 * STAND_OFF, height: height + 2 * STAND_OFF };
  return (
    <g>
      <rect class="halo" {...box} rx={STAND_OFF} />
      <rect class="outline" {...box} rx={STAND_OFF} />
    </g>
  );
}
