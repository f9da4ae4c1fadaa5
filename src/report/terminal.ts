import { Chalk, type ChalkInstance } from 'chalk';

export type Output = NodeJS.WritableStream & { isTTY?: boolean };

/** Whether the stream may be given colour and be redrawn. */
export function isLive(stream: Output): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export const PLAIN = new Chalk({ level: 0 });

export function styleFor(stream: Output): ChalkInstance {
  return isLive(stream) ? new Chalk({ level: 1 }) : PLAIN;
}
