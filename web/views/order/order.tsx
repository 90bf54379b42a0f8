/** The answers follow the list as it is typed, so the list, the answers and the download are always of one order. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { call, download, Refused, type ResolvedOrder } from '../../api.ts';
import { Field } from '../../components/field.tsx';
import { ActionButton, Empty, Loaded } from '../../components/states.tsx';
import { countOf } from '../../format.ts';
import { pause, useRequest } from '../../requests.ts';
import { type Draft, retyped, saveDraft, savedDraft, spanOf, withNumber } from './draft.ts';
import { type Edits, Lines } from './lines.tsx';
import { questionIn, Reading } from './reading.tsx';

const TYPING_MS = 400;

interface Answer {
  order?: ResolvedOrder;
  /** Why the list cannot be read, where choosing its columns settles that. */
  question?: string;
  /** Why it cannot be read, where the list itself has to change. */
  fault?: string;
}

export function Order(): JSX.Element {
  const [{ draft, isTyping }, setState] = useState(() => ({ draft: savedDraft(), isTyping: false }));
  const box = useRef<HTMLTextAreaElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const request = useRequest(
    async (signal): Promise<Answer> => {
      if (isTyping) await pause(TYPING_MS, signal);
      return draft.text.trim() === '' ? {} : answerTo(draft, signal);
    },
    [draft, isTyping],
  );
  const { order, question, fault } = request.data ?? {};

  function change(next: Draft, isTyping = false): void {
    saveDraft(next);
    setState({ draft: next, isTyping });
  }

  const edits: Edits = {
    onUse(line, number) {
      const text = order && withNumber(draft.text, order, line, number);
      if (!text) return edits.onEdit(line.line);
      change({ ...draft, text });
      heading.current?.focus({ preventScroll: true });
    },
    onEdit(line) {
      const field = box.current as HTMLTextAreaElement;
      field.focus();
      field.setSelectionRange(...spanOf(draft.text, line));
      field.scrollTop = (field.scrollHeight * (line - 3)) / draft.text.split('\n').length;
    },
  };

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    change(draft);
    request.reload();
  }

  return (
    <div class="stack">
      <h1>Order list</h1>
      <form class="card paste" onSubmit={submit}>
        <div class="stack">
          <Field label="Paste part numbers, an e-mail, or cells from a spreadsheet" error={fault}>
            {(wiring) => (
              <textarea
                {...wiring}
                ref={box}
                rows={6}
                wrap="off"
                spellcheck={false}
                value={draft.text}
                placeholder={'WP-1100, 4\n2 x BK-300'}
                onInput={(event) => change(retyped(draft, event.currentTarget.value), true)}
              />
            )}
          </Field>
          <div class="row">
            <button type="submit" class="primary">
              Resolve
            </button>
          </div>
        </div>
        {order && <Reading order={order} question={question} draft={draft} onDraft={change} />}
      </form>
      <Loaded request={request}>
        {() =>
          order &&
          !question &&
          (order.lines.length === 0 ? (
            <Empty title="The list has no part numbers" />
          ) : (
            <section class="card stack order" aria-label="Answers">
              <div class="row spread">
                <h2 ref={heading} tabIndex={-1}>
                  {countOf(order.lines.length, 'line')}
                </h2>
                <ActionButton act={() => download('POST', '/api/orders', callFor(draft, 'csv'))}>
                  Download as CSV
                </ActionButton>
              </div>
              <div class="stack" inert={request.isLoading}>
                <Lines order={order} edits={edits} />
              </div>
            </section>
          ))
        }
      </Loaded>
    </div>
  );
}

function callFor(
  { text, ...options }: Draft,
  format?: 'csv',
): { body: string; query: Record<string, string | undefined> } {
  // Without a line break at its end, a list may pass for one that was cut short.
  return { body: text.replace(/\n?$/, '\n'), query: { ...options, format } };
}

async function answerTo(draft: Draft, signal: AbortSignal): Promise<Answer> {
  const resolve = (one: Draft): Promise<ResolvedOrder> => call('POST', '/api/orders', { ...callFor(one), signal });
  try {
    return { order: await resolve(draft) };
  } catch (error) {
    if (!(error instanceof Refused && /^(FEED_|LIMIT_|INVALID_)/.test(error.code ?? ''))) throw error;
    if (error.option !== 'columns' && error.option !== 'map') return { fault: faultIn(error) };
    // Any reading gives the cells, by which the columns can then be chosen.
    const order = await resolve({ ...draft, columns: 'sku,other' });
    return { order, question: questionIn(error.message) ?? 'Which column holds the part numbers?' };
  }
}

function faultIn({ code, message }: Refused): string {
  if (code === 'LIMIT_EXCEEDED') return 'This list is too long for one order. Split it.';
  return message.replace(/^order(?::(\d+))?: /, (_, line) => (line ? `Line ${line}: ` : ''));
}
