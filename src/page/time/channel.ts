import { listen, realNow } from '../builtins.ts';
import type { Realm } from '../protocol.ts';
import { background, giveUpOn, hold } from './activity.ts';
import { putInInbox } from './replies.ts';

/** Nothing says whether a message will be answered, or how often. So these waits are for silence. */
const WAIT_MS = {
  second: 40,
  further: 250,
  /** A channel that has not fallen silent by then never does. */
  whole: 4000,
};

/** The app's exchange of messages with a server or a worker. A step waits for the answer to what it sent. */
export class Channel {
  private readonly held: [EventTarget, MessageEvent][] = [];
  private listening?: { key: string; since: number; heard: number; isGreeting: boolean; release: () => void };

  constructor(
    private readonly realm: Realm,
    private readonly name: string,
    private readonly patienceMs: number,
  ) {}

  /** The app gets these messages only while a step awaits an answer, so that chatter changes no state. */
  gate(target: EventTarget, type = 'message'): void {
    listen<MessageEvent>(target, type, (event) => {
      if (!event.isTrusted) return;
      if (this.listening) this.onAnswer();
      else this.holdBack(target, event);
    });
  }

  /** The app gets these at once, since the other side may need its reply to finish a request. */
  watch(target: EventTarget): void {
    listen(target, 'message', () => this.onAnswer());
  }

  /**
   * Waits for the answer to something, unless that kind of thing is known to get none. A greeting is the same on every
   * page, so once its length is known, no long silence need follow it.
   */
  ask(about: string, isGreeting = false): void {
    const key = `${this.name} ${about}`;
    if (background.has(key) || this.listening?.heard === 0) return;
    this.listening?.release();
    const release = hold(this.patienceMs, () => {
      this.listening = undefined;
      giveUpOn(key);
    });
    this.listening = { key, since: realNow(), heard: 0, isGreeting, release };
  }

  stopListening(): void {
    this.listening?.release();
    this.listening = undefined;
  }

  private holdBack(target: EventTarget, event: MessageEvent): void {
    event.stopImmediatePropagation();
    const { data, origin, lastEventId } = event;
    const copy = new this.realm.MessageEvent(event.type, { data, origin, lastEventId, ports: [...event.ports] });
    if (this.held.push([target, copy]) === 1) putInInbox(() => this.flush());
  }

  private onAnswer(): void {
    const { listening } = this;
    if (!listening) return;
    this.flush();
    listening.release();
    if (realNow() - listening.since > WAIT_MS.whole) {
      giveUpOn(listening.key);
      this.listening = undefined;
    } else {
      const end = `${listening.key} ends after ${++listening.heard}`;
      const mayGoOn = listening.heard > 1 && !background.has(end);
      listening.release = hold(mayGoOn ? WAIT_MS.further : WAIT_MS.second, () => {
        if (mayGoOn && listening.isGreeting) giveUpOn(end);
        this.stopListening();
      });
    }
  }

  private flush(): void {
    for (const [target, event] of this.held.splice(0)) target.dispatchEvent(event);
  }
}
