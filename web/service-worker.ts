// Keeps a copy of the whole page, so that it works offline after one visit.
/// <reference lib="webworker" />
export {};

declare const self: ServiceWorkerGlobalScope;
/** Defined by the build. Each name holds a hash of the file's content. */
declare const ASSETS: string[];
/** Defined by the build: a hash of the page and of those names. */
declare const RELEASE: string;

const { scope } = self.registration;
const PAGE = "./";
// Other sites may share this origin, and their caches are not ours to touch.
const OURS = `granulearn ${scope} `;
const CACHE = OURS + RELEASE;
/** How long the host has to send the page, before the stored copy is shown. */
const PATIENCE_MS = 2500;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(PAGE, { cache: "no-cache" }), ...ASSETS]);
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The host comes first, so that a new release shows at once. */
async function page(request: Request): Promise<Response> {
  const kept = await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  try {
    const response = await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.type === "opaqueredirect") return response;
    // A host can also hang halfway through.
    await response.clone().arrayBuffer();
    return response.ok ? response : kept;
  } catch {
    return kept;
  }
}

async function answer(request: Request): Promise<Response> {
  // On a host that sends no policy header, this is what holds the workers to the page's policy.
  if (new URL(request.url).origin !== location.origin) return Response.error();
  const path = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(path ?? ""))
    return page(request);
  // Any cache will do: a newer release's files may be waiting in theirs.
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
