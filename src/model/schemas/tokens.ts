/** What the calls about named tokens give. */
import { z } from 'zod';
import { by } from './products.ts';

export const TOKEN_ROLES = ['counter', 'buyer', 'admin'] as const;
export type TokenRole = (typeof TOKEN_ROLES)[number];

export const TokenSummary = z
  .object({ name: z.string(), role: z.enum(TOKEN_ROLES), by, at: z.string().describe('When it was made.') })
  .meta({ id: 'TokenSummary' });
export type TokenSummary = z.infer<typeof TokenSummary>;

export const NewToken = TokenSummary.pick({ name: true, role: true })
  .extend({ token: z.string().describe('Only its hash is stored, so it cannot be shown again.') })
  .meta({ id: 'NewToken' });
export type NewToken = z.infer<typeof NewToken>;

export interface TokenCheck {
  /** A token has been made at some time, even if all are revoked by now. */
  needsToken: boolean;
  /** `null` where the token is missing, unknown or revoked. */
  holder: TokenSummary | null;
}
