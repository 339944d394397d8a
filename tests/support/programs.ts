// Finds the programs that the tests run, and installs those that Debian has.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

export function run(program: string, ...args: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execFileSync(program, args, { env, stdio: ["ignore", 2, 2] });
}

/** Installs a package and returns its program's path; nothing unless this is root on Debian. */
export function fromDebian(name: string, program = name): string | undefined {
  // Ubuntu has apt-get too, but its browser packages only point to snaps.
  const debian = existsSync("/etc/dpkg/origins/debian") && !existsSync("/etc/dpkg/origins/ubuntu");
  if (!debian || process.getuid?.() !== 0) return undefined;
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-y", "-qq", "--no-install-recommends", name);
  return join("/usr/bin", program);
}

export function libreOfficePath(): string {
  const path =
    onPath("soffice").find(existsSync) ?? fromDebian("libreoffice-calc-nogui", "soffice");
  if (!path) throw new Error("The workbook tests need LibreOffice: put `soffice` on the PATH.");
  return path;
}
