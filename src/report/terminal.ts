import { Chalk, type ChalkInstance } from 'chalk';

export type Output = NodeJS.WritableStream & { isTTY?: boolean };

/** Whether the stream may be given colour and be redrawn. */
export function isLive(stream: Output): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export function styleFor(stream: Output): ChalkInstance {
  return new Chalk({ level: isLive(stream) ? 1 : 0 });
}
