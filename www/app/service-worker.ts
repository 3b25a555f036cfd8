/** Keeps one whole build of the page on the device, and serves nothing from any other. */

/** By path, the hash that each file of this build must have. */
declare const HASHES: Record<string, string>;

// TypeScript's own types for a service worker cannot be loaded together with those of the DOM.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** Several copies of the page may share an origin, and so its caches. */
const PREFIX = `stonegauge ${scope} `;
const CACHE = PREFIX + BUILD;

/** Hosts inject their own tags into HTML, so it cannot be held to a hash. It carries no code and no model. */
const FILES = new Map(
  Object.entries({ ...HASHES, "index.html": "" }).map(([path, hash]) => [
    scope + path,
    path.endsWith(".html") ? "" : hash,
  ]),
);

const fromHost = (url: string): Request => new Request(url, { integrity: FILES.get(url), cache: "no-cache" });

/** All or nothing: a file that is missing, cut short or from another build leaves the old build in charge. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES.keys()].map(fromHost));
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function serve(url: string, build: string): Promise<Response> {
  // A tab that outlived its build must reload, and not mix two.
  if (build !== BUILD) return Response.error();
  // Another app on this origin may have emptied the caches.
  const response = (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? (await refill(url));
  // Some hosts redirect index.html to its folder, and browsers refuse such a response for a page.
  return response.redirected ? new Response(response.body, response) : response;
}

function refill(url: string): Promise<Response> {
  install().catch(() => undefined);
  // Without the hash: if the host has moved on, a page that cannot load could never ask for the update.
  return fetch(url, { cache: "no-cache" });
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const url = origin + pathname === scope ? `${scope}index.html` : origin + pathname;
  if (event.request.method === "GET" && FILES.has(url)) {
    event.respondWith(serve(url, searchParams.get("build") ?? BUILD));
  }
});

export {};
