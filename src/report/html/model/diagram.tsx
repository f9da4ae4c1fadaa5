import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Box } from '../../../model/evidence.ts';
import { rove } from '../parts/roving.ts';
import { curveBetween, type Layout } from './layout.ts';

interface Props<T> {
  label: string;
  caption: string;
  layout: Layout<T>;
  /** The picked node and where its edges end. They are drawn over the rest. */
  origin?: Box;
  targets: readonly Box[];
  children: ComponentChildren;
}

/** The edges and frames of a graph. Its children are the nodes. */
export function Diagram<T>({ label, caption, layout, origin, targets, children }: Props<T>): VNode {
  const id = useId();
  const area = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    if (area.current) scrollTo(area.current, origin ?? layout.nodes[0]?.box);
  }, [layout, origin]);
  const start = layout.nodes.find(({ subject }) => !subject);
  return (
    <figure class="panel diagram">
      <figcaption class="muted">{caption}</figcaption>
      <fieldset ref={area} class={origin && 'focused'} aria-label={label} onKeyDown={rove}>
        {layout.frames.map(({ name, box }) => (
          <div key={name} class="frame" style={placed(box)}>
            <span class="name">{name}</span>
          </div>
        ))}
        <svg width={layout.width} height={layout.height} aria-hidden="true">
          <ArrowHead id={`${id}-way`} kind="of-way" />
          <ArrowHead id={`${id}-edge`} kind="of-edge" />
          {layout.edges.map((path) => (
            <path class="way" d={path} marker-end={`url(#${id}-way)`} />
          ))}
          {origin &&
            targets.map((box) => <path class="edge" d={curveBetween(origin, box)} marker-end={`url(#${id}-edge)`} />)}
        </svg>
        {start && (
          <span class="node start" style={placed(start.box)}>
            Start
          </span>
        )}
        {children}
      </fieldset>
    </figure>
  );
}

export function placed({ x, y, width, height }: Box): Record<string, string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

function ArrowHead({ id, kind }: { id: string; kind: string }): VNode {
  return (
    <marker
      id={id}
      class={kind}
      refX="7"
      refY="3.5"
      markerWidth="7"
      markerHeight="7"
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 0 7 3.5 0 7z" />
    </marker>
  );
}

/** `scrollIntoView` would move the page as well, away from the event that was picked further down. */
function scrollTo(area: HTMLElement, box: Box | undefined): void {
  if (!box) return;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = area;
  if (box.x < scrollLeft || box.x + box.width > scrollLeft + clientWidth)
    area.scrollLeft = box.x + (box.width - clientWidth) / 2;
  if (box.y < scrollTop || box.y + box.height > scrollTop + clientHeight)
    area.scrollTop = box.y + (box.height - clientHeight) / 2;
}
