import { signal } from "@preact/signals";

export type Tab = "data" | "understand" | "use" | "runs";

export const PLAYGROUND = "#playground";

export const tab = signal<Tab>("data");
export const inPlayground = signal(location.hash === PLAYGROUND);

addEventListener("hashchange", () => {
  inPlayground.value = location.hash === PLAYGROUND;
});

export function show(next: Tab): void {
  tab.value = next;
  if (inPlayground.value) location.hash = "";
}
