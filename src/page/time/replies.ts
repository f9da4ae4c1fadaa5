import { getOrCreate } from '../../model/collections.ts';
import { realNow } from '../builtins.ts';
import { activity, background, giveUpOn, hold, noteActivity } from './activity.ts';
import { noteLoaded } from './brief-messages.ts';

const PATIENCE_MS = 8000;

/** A request that is sent again on each reply is a long poll once it has gone round this often, this long. */
const LONG_POLL = { rounds: 4, ms: 3000 };

export interface NetworkCall {
  /** Names it alike in both builds and in every test. */
  key: string;
  /** Its whole address, less the fragment. */
  url: string;
  onHeldBack?(): void;
}

interface PendingReply extends NetworkCall {
  /** Counts the requests in the order in which they were made. */
  number: number;
  deliver?: () => void;
  stopWaiting?: () => void;
}

/** Replies reach the app in the order of their requests, so that the network's whims decide nothing. */
const queue: PendingReply[] = [];

/** Those that the browser keeps from the page until a step releases them. No step waits for them until then. */
const heldBack = new Set<PendingReply>();

/** What came in the background. The app gets it only in a step that may have caused it. */
const inbox: (() => void)[] = [];

const chains = new Map<string, { rounds: number; since: number }>();
const delivered = new Set<string>();
let inboxOpen = false;

export function beginReplies(): void {
  chains.clear();
  delivered.clear();
  inboxOpen = false;
}

export function openInbox(): void {
  inboxOpen = true;
}

export function putInInbox(deliver: () => void): void {
  inbox.push(deliver);
}

/** Notes a request. Call the result, once its reply has come, with what hands the reply to the app. */
export function expectReply(call: NetworkCall): (deliver: () => void) => void {
  const { key } = call;
  activity.requests++;
  if (delivered.has(key)) {
    const chain = getOrCreate(chains, key, () => ({ rounds: 0, since: realNow() }));
    if (++chain.rounds >= LONG_POLL.rounds && realNow() - chain.since > LONG_POLL.ms) giveUpOn(key);
  }
  if (background.has(key)) return putInInbox;

  const reply: PendingReply = { ...call, number: activity.requests };
  enqueue(reply);
  return (deliver): void => {
    // The app has aborted it, and hears of that at once.
    if (heldBack.delete(reply)) queue.push(reply);
    if (queue.includes(reply)) reply.deliver = deliver;
    else putInInbox(deliver);
    reply.stopWaiting?.();
    noteActivity();
  };
}

function enqueue(reply: PendingReply): void {
  if (!reply.key.startsWith('GET ')) openInbox();
  queue.push(reply);
  reply.stopWaiting = hold(PATIENCE_MS, () => {
    queue.splice(queue.indexOf(reply), 1);
    giveUpOn(reply.key);
  });
}

export function noteHeldBack(method: string, url: string): void {
  const reply = queue.find((one) => one.url === url && one.key.startsWith(`${method} `) && !one.deliver);
  if (!reply) return;
  queue.splice(queue.indexOf(reply), 1);
  heldBack.add(reply);
  reply.onHeldBack?.();
  reply.stopWaiting?.();
}

export function expectHeldBack(): void {
  for (const reply of [...heldBack].sort((a, b) => a.number - b.number)) enqueue(reply);
  heldBack.clear();
}

/** Hands the app its next reply, if that has come. */
export function deliverReply(): boolean {
  const next = queue[0];
  if (!next?.deliver) return false;
  queue.shift();
  delivered.add(next.key);
  noteLoaded();
  next.deliver();
  return true;
}

export function deliverInbox(): boolean {
  const deliveries = inboxOpen ? inbox.splice(0) : [];
  inboxOpen = false;
  for (const deliver of deliveries) deliver();
  return deliveries.length > 0;
}
