/** A dialect's words for each way to connect, as they stand in its URL. */
export interface TlsModes {
  readonly verified: string;
  readonly authority: string;
  readonly unverified: string;
  readonly off: string;
}

/** Says what to put in the URL. It goes by the message, since the drivers drop or replace Node's codes. */
export function explainTlsFailure(message: string, modes: TlsModes): string | undefined {
  const orUnverified = `or use ${modes.unverified} to encrypt without checking it`;
  if (/does not match certificate/.test(message))
    return `its certificate is for another host; name the host as the certificate does, ${orUnverified}`;
  if (/certificate (has expired|is not yet valid)/.test(message)) return `its ${message}; renew it, ${orUnverified}`;
  if (/self.signed certificate|unable to (verify the first|get( local)? issuer) certificate/.test(message))
    return `its certificate is not trusted (${message}); name its authority's file with ${modes.authority}, ${orUnverified}`;
  if (/does not support (SSL|secure) connection/.test(message))
    return `it offers no TLS; turn that on at the server, or use ${modes.off} to connect unencrypted`;
  if (/pg_hba\.conf.*(no encryption|SSL off)$|^SSL required|insecure transport/.test(message))
    return `${message.replace(/\.$/, '')}; if it takes only TLS, use ${modes.verified}`;
  return undefined;
}
