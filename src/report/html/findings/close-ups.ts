import type { Box, Shot } from '../../../model/evidence.ts';

const ASPECT = 16 / 9;
/** Enough of the page around a small widget to tell where it stands. */
const NARROWEST = 400;
/** Widgets share a close-up while it stays no wider than this. */
const WIDEST_SHARED = 640;
const MARGIN = 24;
const MOST_CLOSE_UPS = 5;

export function wholeOf(shots: readonly Shot[]): Box {
  return around(shots.map(({ width, height }) => ({ x: 0, y: 0, width, height })));
}

/** Frames around the widgets that differ. Both builds get the same ones, so that the eye can compare them. */
export function closeUpsOf(shots: readonly Shot[]): Box[] {
  const whole = wholeOf(shots);
  const boxes = shots.flatMap((shot) => shot.boxes).filter((box) => overlap(box, whole));
  const spots: Box[] = [];
  for (const box of boxes) {
    const near = spots.find((spot) => widthFor(around([spot, box])) <= Math.max(WIDEST_SHARED, widthFor(spot)));
    if (near) Object.assign(near, around([near, box]));
    else if (widthFor(box) < whole.width) spots.push({ ...box });
  }
  return spots.slice(0, MOST_CLOSE_UPS).map((spot) => frameFor(spot, whole));
}

function widthFor({ width, height }: Box): number {
  return Math.max(NARROWEST, width + 2 * MARGIN, (height + 2 * MARGIN) * ASPECT);
}

function frameFor(spot: Box, whole: Box): Box {
  const width = Math.min(widthFor(spot), whole.width);
  const height = Math.min(width / ASPECT, whole.height);
  const within = (start: number, last: number): number => Math.max(0, Math.min(start, last));
  return {
    x: within(spot.x + (spot.width - width) / 2, whole.width - width),
    y: within(spot.y + (spot.height - height) / 2, whole.height - height),
    width,
    height,
  };
}

function around(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

function overlap(one: Box, other: Box): boolean {
  const { width, height } = around([one, other]);
  return width < one.width + other.width && height < one.height + other.height;
}
