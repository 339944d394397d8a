import { render } from "preact";
import { App } from "./app.js";
import { backend } from "./backend.js";
import { data } from "./state/data.js";
import { fileOfText, openFile, pasted } from "./state/open.js";
import { restoreWork } from "./state/work.js";

render(<App />, document.body);
void restoreWork();

// Anywhere on the page takes a file: a near miss would otherwise navigate away from the work.
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  void openFile(file);
});

window.addEventListener("paste", ({ target, clipboardData }) => {
  if (target instanceof HTMLInputElement && target.type === "text") return;
  if (target instanceof HTMLTextAreaElement) return;
  // A spreadsheet puts both text and a picture of the cells on the clipboard.
  const text = clipboardData?.getData("text/plain") ?? "";
  const file = /[\r\n]/.test(text.trim()) ? fileOfText(text) : clipboardData?.files[0];
  if (data.value) pasted.value = file;
  else if (file) void openFile(file);
});

// The service worker claims the page, so it starts only when the backend's files have arrived.
// It is absent on plain http from another host, where the page still works, though only online.
if (import.meta.env.PROD) {
  void backend.then(() => navigator.serviceWorker?.register("./service-worker.js"));
}
