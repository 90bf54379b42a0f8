/** The address that concerns are posted to. It is a secret, so no message here quotes it, or any error that might. */
import { unescape as decoded } from 'node:querystring';
import { invalidOption, PartlineError } from '../../model/errors.ts';
import type { Concern } from '../../model/schemas/index.ts';
import { hashOf } from '../journal/record-names.ts';

export const POST_MS = 10_000;

/** Chat services make mentions and links of these signs. Each has a wide twin that they leave alone. */
const MARKUP = /[<>&@#~`[\]\\]/g;
/** They also link whatever looks like a host's name. The usual endings of feeds are no top-level domains. */
const DOT_OF_A_HOST = /[.。．｡](?=[\p{L}\p{N}])(?!(?:csv|tsv|txt|xlsx?|ods|jsonl?|xml|gz|pdf)(?![\p{L}\p{N}-]))/giu;

export interface Notice extends Concern {
  /** The same in each attempt to post it. */
  id: string;
}

export class Receiver {
  /** Tells receivers apart, and cannot be turned back into the address. */
  readonly id: string;
  readonly #url: URL;
  readonly #headers: Record<string, string> = { 'content-type': 'application/json' };

  constructor(address: string) {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol))
      throw invalidOption('notify', '`notify` must be a URL that begins with https:// or http://.');
    this.id = hashOf(url.href).slice(0, 32);
    // `fetch` refuses a URL with a password.
    if (url.username || url.password)
      this.#headers.authorization = `Basic ${Buffer.from(decoded(`${url.username}:${url.password}`)).toString('base64')}`;
    this.#url = Object.assign(url, { username: '', password: '' });
  }

  async post(notice: Notice, signal: AbortSignal | undefined): Promise<void> {
    const text = inert(`Partline: ${notice.message} ${notice.wayOut}`);
    let status = await this.#send({ text, ...notice }, signal);
    // A strict service refuses fields that it does not know.
    if (status === 400) status = await this.#send({ text }, signal);
    if (status >= 300) throw notPosted(`it answered with status ${status}`);
  }

  async #send(body: object, given: AbortSignal | undefined): Promise<number> {
    const timeout = AbortSignal.timeout(POST_MS);
    const signal = given ? AbortSignal.any([given, timeout]) : timeout;
    try {
      const request = { method: 'POST', headers: this.#headers, body: JSON.stringify(body), signal };
      const response = await fetch(this.#url, { ...request, redirect: 'manual' });
      await response.body?.cancel().catch(() => {});
      return response.status;
    } catch (error) {
      const code = String(Object(Object(error).cause).code);
      const reason = /^[A-Z_]+$/.test(code) ? code : 'no connection';
      throw notPosted(
        timeout.aborted ? `it gave no answer in ${POST_MS / 1000} seconds` : `it cannot be reached (${reason})`,
      );
    }
  }
}

/** Text that reads the same, and in which a supplier's words can mention nobody and link nowhere. */
function inert(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, ' ')
    .replace(MARKUP, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0))
    .replace(DOT_OF_A_HOST, '\u2024')
    .replace(/(?<=\p{L}):(?=\S)|:(?=\/)/gu, '\u2236');
}

function notPosted(why: string): PartlineError {
  return new PartlineError('RECEIVER_UNAVAILABLE', `The receiver has not been notified: ${why}. It is told later.`);
}
