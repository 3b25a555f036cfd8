/** A static host on this machine, with real headers, whose files a test can change. */

import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { test as base, expect } from "@playwright/test";
import type { Page } from "@playwright/test";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export type Files = Map<string, string | Buffer>;

/** What a site deploys. */
export function product(root = "."): Files {
  const names = ["index.html", "sw.js", ...readdirSync(path.join(root, "pkg")).map((name) => `pkg/${name}`)];
  return new Map(names.map((name) => [name, readFileSync(path.join(root, name))]));
}

export class Host {
  /** Below the root, as on most static hosts. */
  static readonly FOLDER = "/site/";
  url = "";
  files = product();
  headers: Record<string, string> = {};
  redirects = new Map<string, string>();
  isReachable = true;
  readonly requests: string[] = [];

  readonly server = createServer((request, response) => {
    if (!this.isReachable) return void request.socket.destroy();
    const name = decodeURIComponent(new URL(request.url ?? "", this.url).pathname).replace(Host.FOLDER, "");
    this.requests.push(name);
    const location = this.redirects.get(name);
    if (location) return void response.writeHead(308, { location }).end();
    const file = name || "index.html";
    const content = this.files.get(file);
    if (content === undefined) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "text/plain", ...this.headers });
    response.end(content);
  });

  /** Opens a portal's page that holds `body`. */
  async portal(page: Page, body: string, name = "portal.html") {
    const head = '<title>Portal</title><link rel="icon" href="pkg/icon.svg">';
    this.files.set(name, `<!doctype html><html lang="en"><head>${head}</head><body><main>${body}</main>`);
    await page.goto(this.url + name);
  }
}

/** A test with a host. Its page fails on an uncaught error, and `complaints` gathers the console's errors. */
export const test = base.extend<{ host: Host; complaints: string[] }>({
  host: async ({ page }, use) => {
    const host = new Host();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await new Promise<void>((resolve) => host.server.listen(0, "127.0.0.1", resolve));
    host.url = `http://127.0.0.1:${(host.server.address() as AddressInfo).port}${Host.FOLDER}`;
    await use(host);
    host.server.close().closeAllConnections();
    expect(errors).toEqual([]);
  },
  complaints: async ({ page }, use) => {
    const complaints: string[] = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await use(complaints);
  },
});
