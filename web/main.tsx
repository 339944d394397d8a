import { render } from "preact";
import { App } from "./app.js";
import { openFile, openPasted } from "./state/data.js";

render(<App />, document.body);

// Anywhere on the page takes a file: a near miss would otherwise navigate away from the work.
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  void openFile(file);
});

window.addEventListener("paste", ({ target, clipboardData }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return;
  // A spreadsheet puts both text and a picture of the cells on the clipboard.
  const text = clipboardData?.getData("text/plain") ?? "";
  const file = clipboardData?.files[0];
  if (/[\r\n]/.test(text.trim())) void openPasted(text);
  else if (file) void openFile(file);
});

// Absent on plain http from another host, where the page still works, though only online.
if (import.meta.env.PROD) void navigator.serviceWorker?.register("./service-worker.js");
