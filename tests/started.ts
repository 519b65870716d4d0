import { spawn } from "node:child_process";

/** Starts a server with no display, and resolves once it has printed its address. */
export async function started(command, args, options = {}) {
  const { DISPLAY: _x, WAYLAND_DISPLAY: _wayland, NODE_ENV: _mode, ...env } = process.env;
  const child = spawn(command, [...args, "--no-open", "--port", "0"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
    ...options,
  });
  let printed = "";
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (/http:.*\n/.test(printed)) break;
  }
  return { lines: printed.trim().split("\n"), url: printed.match(/http:\S+/)[0], stop: () => child.kill() };
}
