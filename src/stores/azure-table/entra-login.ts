import type { TokenCredential } from '@azure/identity';

export class LoginError extends Error {}

/** Whoever the machine is signed in as. The optional package is loaded when the first token is needed. */
export function entraLogin(): TokenCredential {
  let credential: Promise<TokenCredential> | undefined;
  return {
    async getToken(scopes, options) {
      credential ??= defaultCredential();
      return (await credential).getToken(scopes, options).catch((error: Error) => {
        const waysOut = 'sign in with `az login`, give the machine a managed identity, or add an AccountKey';
        throw new LoginError(`the Entra login failed (${error.message.split(/\n|\.(?: |$)/)[0]}); ${waysOut}`);
      });
    },
  };
}

async function defaultCredential(): Promise<TokenCredential> {
  const identity = await import('@azure/identity').catch(() => {
    throw new LoginError('it names no key, and an Entra login needs `npm install @azure/identity` beside Partline');
  });
  return new identity.DefaultAzureCredential();
}
