/**
 * Tells contents apart, by two 32-bit lanes in the manner of FNV-1a. It is no defence against
 * forgery, and needs none. Web Crypto's digests are absent from a page served over plain http.
 */
export function fingerprintOf(content: Uint8Array | string): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let [low, high] = [0x811c9dc5, 0x811c9dc5];
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i] as number;
    low = Math.imul(low ^ byte, 0x01000193);
    high = Math.imul(high ^ byte ^ (low >>> 24), 0x5bd1e995);
  }
  return [low >>> 0, high >>> 0, bytes.length].map((part) => part.toString(36)).join("-");
}
