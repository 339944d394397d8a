// Keeps a copy of the whole page, so that it works offline after one visit.
/// <reference lib="webworker" />
export {};

declare const self: ServiceWorkerGlobalScope;
/** Defined by the build. Each name holds a hash of the file's content. */
declare const ASSETS: string[];

const { scope } = self.registration;
const PAGE = "./";
// Other sites may share this origin, and their caches are not ours to touch.
const OURS = `granulearn ${scope} `;
const CACHE = OURS + ASSETS.join();

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(PAGE, { cache: "no-cache" }), ...ASSETS]);
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  // On a host that sends no policy header, this is what holds the workers to the page's policy.
  if (new URL(request.url).origin !== location.origin) return Response.error();
  if (request.mode !== "navigate") {
    // Any cache will do: a newer release's files may be waiting in theirs.
    return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  }
  // The network comes first for the page itself, so that a new release shows at once.
  const kept = () => caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  return fetch(request).catch(async () => (await kept()) ?? Response.error());
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
