import { z } from '@hono/zod-openapi';
import { PartlineError } from '../../index.ts';
import { AnswerOptions, InboxAnswer, InboxFile } from '../../model/schemas/index.ts';
import type { App, Context } from '../context.ts';
import { NO_QUERY, query } from '../parameters.ts';
import { requireNoBody } from '../request-body.ts';
import { FAILURE, json } from '../responses.ts';
import { mayChangeSources } from '../roles.ts';
import { reportWithoutFolders } from '../without-folders.ts';

const file = z.string('must be given once, as text').describe('As the list of waiting files gives it.');

const WaitingFiles = z.object({
  enabled: z.boolean().describe('The server was started with an inbox.'),
  files: z.array(InboxFile),
});

export function addInbox(app: App, { background, inbox }: Context): void {
  function requireInbox(): string {
    if (inbox === undefined) throw new PartlineError('NOT_FOUND', 'The server has no inbox; start it with --inbox.');
    return inbox;
  }

  /** A folder that cannot be read is the server's own failure, whose path is only for its log. */
  function asOwnFailure(error: unknown): never {
    throw error instanceof PartlineError && error.code === 'FILE_UNREADABLE' ? new Error(error.message) : error;
  }

  app.openapi(
    {
      method: 'get',
      path: '/api/inbox',
      operationId: 'waitingFiles',
      summary: 'The files that wait in the inbox for a person, with their questions',
      request: { query: NO_QUERY },
      responses: { 200: json('By source, and oldest first.', WaitingFiles), ...FAILURE },
    },
    async (c) => {
      const { signal } = c.req.raw;
      const files =
        inbox === undefined ? [] : await background.run('waitingFiles', inbox, { signal }).catch(asOwnFailure);
      return c.json({ enabled: inbox !== undefined, files }, 200);
    },
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/inbox/answer',
      operationId: 'answerFile',
      summary: 'Import a waiting file with these options, or try them in a dry run',
      request: { query: query({ file, ...AnswerOptions.shape }) },
      responses: { 200: json('What that did, or would do.', InboxAnswer), ...FAILURE },
    },
    async (c) => {
      await requireNoBody(c.env.incoming, '?file=…&dryRun=true');
      const answersOnly = !mayChangeSources(c.var.caller?.role);
      const asked = { ...c.req.valid('query'), inbox: requireInbox(), by: c.var.by, answersOnly };
      const answer = await background
        .run('answerFile', asked, asked.dryRun ? { signal: c.req.raw.signal } : {})
        .catch(asOwnFailure);
      const rejectsUrl = `/api/feeds/${answer.report.feed}/rejects`;
      return c.json(
        { ...answer, report: reportWithoutFolders(answer.report, rejectsUrl, answer.file.rejectsFiles.length) },
        200,
      );
    },
  );

  app.openapi(
    {
      method: 'post',
      path: '/api/inbox/discard',
      operationId: 'discardFile',
      summary: 'Set a waiting file aside without importing it',
      request: { query: query({ file }) },
      responses: { 200: json('Where it lies now.', InboxFile), ...FAILURE },
    },
    async (c) => {
      const asked = { ...c.req.valid('query'), inbox: requireInbox(), by: c.var.by };
      return c.json(await background.run('discardFile', asked).catch(asOwnFailure), 200);
    },
  );
}
