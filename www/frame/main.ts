/** The page for an iframe. Its fragment holds the element's attributes: `embed.html#model=psv&compact`. */

import "./frame.css";

const ATTRIBUTES = ["model", "src", "values", "limit", "locked", "units", "theme", "compact"];

/** Anyone can write a link, and it must not show a stranger's model under this site's name. */
function isOnThisSite(address: string): boolean {
  if (!URL.canParse(address, location.href)) return false;
  const { protocol, host } = new URL(address, location.href);
  return protocol === location.protocol && host === location.host;
}

function content(parameters: URLSearchParams): HTMLElement {
  if (!isOnThisSite(parameters.get("src") ?? "")) {
    const textContent = "Stonegauge cannot start: the model file must be on the same site as embed.html.";
    return Object.assign(document.createElement("p"), { role: "alert", textContent });
  }
  const element = document.createElement("stone-gauge");
  for (const [name, value] of parameters) if (ATTRIBUTES.includes(name)) element.setAttribute(name, value);
  return element;
}

function show(): void {
  const parameters = new URLSearchParams(location.hash.slice(1) || location.search);
  document.querySelector("main")?.replaceChildren(content(parameters));
}

addEventListener("hashchange", show);
show();
