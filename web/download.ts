export function download(blob: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  // The browser reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function withoutExtension(name: string): string {
  return name.replace(/\.\w+$/, "");
}

export const MODEL_EXTENSION = ".granulearn";
